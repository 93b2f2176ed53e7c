import { describe, expect, test } from "vitest";
import { ROLLUP_VERSIONS, runProcess, runSuccessfully } from "./support/bundlers.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();

/** Mimics `@rollup/plugin-typescript`: TypeScript resolves imports and transpiles in `load`. */
const CONFIG = `
  import { readFileSync } from "node:fs";
  import { nodeResolve } from "@rollup/plugin-node-resolve";
  import shaderkiln from "shaderkiln/rollup";
  import ts from "typescript6";

  const options = { target: "es2022", module: "esnext" };
  const resolution = { moduleResolution: ts.ModuleResolutionKind.Bundler };
  const typescript = {
    name: "typescript",
    resolveId(specifier, importer) {
      if (!importer || importer.includes("node_modules") || !specifier.startsWith(".")) return null;
      const resolved = ts.resolveModuleName(specifier, importer, resolution, ts.sys).resolvedModule;
      return resolved?.resolvedFileName.endsWith(".ts") ? resolved.resolvedFileName : null;
    },
    load: (id) => (id.endsWith("game.ts") ? ts.transpile(readFileSync(id, "utf8"), options) : null),
  };
  export default {
    input: "src/game.ts",
    output: { dir: "dist" },
    plugins: [typescript, nodeResolve(), shaderkiln()],
  };`;

function createGame(...lines: string[]) {
  const project = createProject("live");
  project.write({ "rollup.config.js": CONFIG, "src/game.ts": lines.join("\r\n") });
  return project;
}

describe.each(ROLLUP_VERSIONS)("$name", ({ command }) => {
  test("an import that TypeScript resolves to a type file loads the source file", async () => {
    const project = createGame('import flat from "./flat.material.json";', "console.log(flat);");
    await runSuccessfully(project, command);
    expect(project.has("src/flat.material.d.json.ts")).toBe(true);
    const first = project.readScripts();
    await runSuccessfully(project, command);
    expect(project.readScripts()).toEqual(first);
  });

  test("a template error is reported at its location in the original TypeScript source", async () => {
    const project = createGame(
      'import { wgsl } from "shaderkiln/scene";',
      "",
      "interface Unused {}",
      "export const source: unknown = wgsl`",
      "@fragment fn main() -> @location(0) vec4f { return nope; }`;",
    );
    const { status, output } = await runProcess(project, command);
    expect([status, output]).toEqual([1, expect.stringContaining("game.ts:5:52")]);
  });
});
