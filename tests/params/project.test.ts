import { expect, test } from "vitest";
import { PluginSession } from "../../plugin/session.ts";
import { ROLLUP_HOST } from "../../plugin/textures.ts";
import { checkGlobals, checkGlobalsInFiles } from "../../project/globals.ts";
import { openProject } from "../../project/project.ts";
import { generateDeclarations } from "../../project/type-files/declarations.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createColorShader, createUnlitShader } from "../support/shaders.ts";

const createShader = (header: string) => createUnlitShader(header, "vec3f()");

async function openFiles(files: object) {
  const directory = createTestDirectory(files);
  const project = await openProject(directory.root, { cache: false });
  const checkAll = () => project.findSources().map((path) => project.check(path));
  return { directory, project, checkAll };
}

const CONFLICTING_FILES = {
  "a.shader.wgsl": createShader("global snow: f32 = 0"),
  "b.shader.wgsl": createShader("global snow: f32 = 1"),
};

test("declarations that disagree are an error that names both", async () => {
  const { project, checkAll } = await openFiles({
    ...CONFLICTING_FILES,
    "c.shader.wgsl": createShader("global snow: F32 = 0.0 // The same."),
  });
  expect(checkGlobals(checkAll())).toMatchObject([
    {
      file: "b.shader.wgsl",
      code: "shader-global-conflict",
      message:
        "`snow` has two different declarations: `f32 = 0` in a.shader.wgsl:2:12 and `f32 = 1` in b.shader.wgsl:2:12",
    },
  ]);
  expect(checkGlobalsInFiles(project, ["a.shader.wgsl"]).diagnostics).toMatchObject([
    { file: "a.shader.wgsl", line: 2, col: 12 },
  ]);
});

test("the size limit counts each name once", async () => {
  const { checkAll } = await openFiles({
    "a.shader.wgsl": createShader("global big: array<vec4f, 1024>"),
    "b.shader.wgsl": createShader("global big: array<vec4f, 1024>"),
    "c.shader.wgsl": createShader("global small: f32 = 0"),
  });
  expect(checkGlobals(checkAll().slice(0, 2))).toEqual([]);
  expect(checkGlobals(checkAll())).toMatchObject([
    {
      file: "c.shader.wgsl",
      message: expect.stringContaining("16388 bytes"),
      hint: expect.stringContaining("`big` in a.shader.wgsl:2"),
    },
  ]);
});

test("a module with a conflict depends on the other shader, whose edit fixes it", async () => {
  const directory = createTestDirectory(CONFLICTING_FILES);
  const session = new PluginSession({ cache: false, types: false });
  session.root = directory.root;
  const load = (name: string) => session.loadModule(`${directory.path(name)}?family`, ROLLUP_HOST);
  expect((await load("b.shader.wgsl")).code).toContain("declareGlobals(");
  const failed = await load("a.shader.wgsl");
  expect(failed.isRunnable).toBe(false);
  expect(failed.dependencies).toContain(directory.path("b.shader.wgsl"));
  directory.edit("b.shader.wgsl", "= 1", "= 0");
  await session.invalidate(directory.path("b.shader.wgsl"));
  expect((await load("a.shader.wgsl")).diagnostics).toEqual([]);
});

test("an edit of an imported declaration changes the types of its importers", async () => {
  const { directory, project } = await openFiles({
    "snow.wgsl": "//! global level: f32 = 0\nfn snow() -> f32 { return globals.level; }",
    "a.shader.wgsl": createColorShader("vec3f(snow())", 'import { snow } from "./snow.wgsl";'),
    "a.material.json": { shader: "./a.shader.wgsl" },
  });
  const getTypes = () => generateDeclarations(project.check(directory.path("a.material.json")));
  expect(getTypes()).toMatch(/interface Globals {[^}]*level: number;/);
  directory.edit("snow.wgsl", "//! global", "//! param stops: array<color, 2>\n//! global");
  project.invalidate(directory.path("snow.wgsl"));
  expect(getTypes()).toContain("stops: shaderkiln.ParamArray<shaderkiln.Color>;");
});
