import { resolve } from "node:path";
import { expect, test } from "vitest";
import { createTestDirectory, installPackages } from "../support/directory.ts";
import { runCli, runNode } from "../tools/cli/run.ts";
import { FILL_MODULE } from "./sources.ts";

const INVALID_MODULE = FILL_MODULE.replace("= gain", "= gian");

test("check lists the WGSL that nothing claims, and checks a file that is named to it", () => {
  const { root } = createTestDirectory({
    "package.json": {},
    "a.module.wgsl": `import { ONE } from "./used.wgsl";${FILL_MODULE}`,
    "used.wgsl": "const ONE = 1;",
    "unused.wgsl": INVALID_MODULE,
    "surface.wgsl": "fn get_u(input: SurfaceInput) -> f32 { return input.uv.x; }",
  });
  const directoryResult = runCli(root, "check");
  expect(directoryResult.stdout).toBe("Checked 1 file: 0 errors, 0 warnings.\n");
  expect(directoryResult.stderr).toContain(
    "Skipped 2 WGSL files that no source imports:\n  surface.wgsl\n  unused.wgsl\n",
  );
  const { status, stderr } = runCli(root, "check", "unused.wgsl");
  expect([status, stderr]).toEqual([1, expect.stringContaining("unused.wgsl:8:23")]);
  expect(runCli(root, "check", "surface.wgsl", "used.wgsl").stdout).toContain("2 files: 0 errors");
});

test("check builds each combination of constants that a script imports", () => {
  const { root } = createTestDirectory({
    "package.json": {},
    "fill.module.wgsl": FILL_MODULE.replace("const WIDTH = 8;", ""),
    "main.ts": [
      'import a from "./fill.module.wgsl" with { WIDTH: "4" };',
      'import b from "./fill.module.wgsl" with { WIDTH: "0" };',
      'import c from "./fill.module.wgsl" with { WIDTH: "4", HEIGHT: "tall" };',
    ].join("\n"),
  });
  const { diagnostics } = JSON.parse(runCli(root, "check", "--json").stdout);
  expect(diagnostics).toMatchObject([
    { file: "fill.module.wgsl", line: 6, message: expect.stringContaining("`WIDTH = 0`") },
    { file: "main.ts", line: 3, col: 55, message: expect.stringContaining("got `tall`") },
  ]);
});

test("check reports constants that cannot apply, and ignores the attributes of other files", () => {
  const { root } = createTestDirectory({
    "package.json": {},
    "fill.module.wgsl": FILL_MODULE,
    "pass.program.wgsl": "",
    "other.js": "",
    "main.js": [
      'import a from "./pass.program.wgsl" with { WIDTH: "4" };',
      `import(\`./\${name}.module.wgsl\`, { with: { WIDTH: "4" } });`,
      'import b from "./other.js" with { loader: "text" };',
      'import c from "#fill" with { WIDTH: "4" };',
      'import d from "#other" with { loader: "text" };',
      'import("./fill.module.wgsl", options);',
      'import("./fill.module.wgsl", { with: constants });',
      'import("./other.js", options);',
    ].join("\n"),
  });
  const { diagnostics } = JSON.parse(runCli(root, "check", "main.js", "--json").stdout);
  expect(diagnostics).toMatchObject([
    { line: 1, col: 15, message: expect.stringContaining("only a plain WGSL module") },
    { line: 2, col: 8, message: expect.stringContaining("its path must be written out") },
    { line: 4, col: 15, code: "build.config-ignored" },
    { line: 6, col: 30, message: expect.stringContaining("name and value must be written out") },
    { line: 7, col: 38, message: expect.stringContaining("name and value must be written out") },
  ]);
});

test("types uses an import's constants for a module that has no default for them", () => {
  const directory = createTestDirectory({
    "package.json": {},
    "fill.module.wgsl": FILL_MODULE.replace("const WIDTH = 8;", ""),
  });
  expect(runCli(directory.root, "types")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("`WIDTH` is not defined"),
  });
  directory.write({ "main.ts": 'import fill from "./fill.module.wgsl" with { WIDTH: "4" };' });
  expect(runCli(directory.root, "types")).toMatchObject({ status: 0, stderr: "" });
  expect(directory.read("fill.module.d.wgsl.ts")).toContain('readonly "cells"');
});

test("the type file fits WebGPU's types, and rejects a misspelled name", () => {
  const directory = createTestDirectory({
    "package.json": { type: "module" },
    "shaderkiln.config.json": { modules: ["gpu/*.wgsl"] },
    "tsconfig.json": {
      compilerOptions: {
        module: "preserve",
        allowArbitraryExtensions: true,
        noEmit: true,
        types: [],
      },
    },
    "gpu/fill.wgsl": FILL_MODULE,
    "main.ts": `
      import fill, { code } from "./gpu/fill.wgsl" with { WIDTH: "4" };
      declare const device: GPUDevice;
      declare const adapter: GPUAdapter;
      adapter.requestDevice({ requiredFeatures: fill.features });
      device.createShaderModule({ code });
      device.createBindGroupLayout(fill.layouts[0]);
      fill.entryPoints.fill.workgroupSize[0] * fill.overrides.gain.default;
      fill.structs.Cell.offsets.count + fill.bindings.cells.entry.binding;
      // @ts-expect-error
      fill.entryPoints.fil;
      // @ts-expect-error
      fill.overrides.gian;
      // @ts-expect-error
      fill.bindings.cell;
      // @ts-expect-error
      fill.structs.Cell.offsets.cuont;
      // @ts-expect-error
      fill.layouts[1];`,
  });
  installPackages(directory);
  expect(runCli(directory.root, "types").stdout).toContain("1 written");
  expect(runNode(directory.root, [resolve("node_modules/typescript/bin/tsc")])).toMatchObject({
    status: 0,
    stdout: "",
  });
  directory.remove("gpu/fill.wgsl");
  expect(runCli(directory.root, "types").stdout).toContain("1 removed");
});
