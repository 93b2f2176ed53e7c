/**
 * Each manual page is tested as a project. A `wgsl`, `jsonc` or `ts` block that starts with a file
 * name comment is written to that file, and any other `ts` block becomes a separate module.
 */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createSuiteDirectory, installPackages } from "../support/directory.ts";
import { runCli, runNode } from "../tools/cli/run.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];

/** Globals that the examples use without declaring them. */
const GLOBALS = `declare const device: GPUDevice;
declare const canvas: HTMLCanvasElement;
declare const runtime: import("shaderkiln/runtime").Runtime;`;

const COMPILER_OPTIONS = {
  target: "es2023",
  module: "preserve",
  moduleResolution: "bundler",
  moduleDetection: "force",
  allowArbitraryExtensions: true,
  allowImportingTsExtensions: true,
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  types: ["@webgpu/types", "node"],
};

const directory = createSuiteDirectory();

function extractExampleFiles(page) {
  const blocks = readFileSync(page, "utf8").matchAll(/^```(wgsl|jsonc|ts)\r?\n(.*?)^```/gms);
  return Array.from(blocks).flatMap(([, language, code], index) => {
    const name =
      /^\/\/ (\S+\.\w+)\s*\n/.exec(code)?.[1] ?? (language === "ts" && `example-${index}.ts`);
    return name ? [[name, code]] : [];
  });
}

const pagesWithShaders = PAGES.filter((page) =>
  extractExampleFiles(page).some(([name]) => /\.(wgsl|material\.json)$/.test(name)),
);

beforeAll(() => {
  for (const page of PAGES) {
    for (const [name, code] of extractExampleFiles(page))
      directory.write({ [join(page, name)]: code });
  }
  directory.write({
    "globals.d.ts": GLOBALS,
    "package.json": { type: "module" },
    "tsconfig.json": { compilerOptions: COMPILER_OPTIONS },
  });
  installPackages(directory);
});

test.each(pagesWithShaders)("the shaders and materials of %s pass the check", (page) => {
  const { status, stderr } = runCli(directory.path(page), "check", "--raw");
  expect(status, stderr).toBe(0);
});

test("the TypeScript of every page compiles", () => {
  for (const page of pagesWithShaders) runCli(directory.path(page), "types");
  const { status, stdout } = runNode(directory.root, [resolve("node_modules/typescript/bin/tsc")]);
  expect(status, stdout).toBe(0);
});

/** Returns the heading anchors of `page`, as GitHub generates them. */
function getHeadingAnchors(page) {
  return Array.from(readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("the links of %s resolve", (page) => {
  const links = readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g);
  const broken = Array.from(links).filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !getHeadingAnchors(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
