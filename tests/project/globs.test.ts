import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { openProject } from "../../project/project.ts";
import { syncTypes } from "../../project/type-files/sync.ts";
import { createTestDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { createSurfaceShader, TINTED_SHADER } from "../support/shaders.ts";

const THREE_SCENE = { metadata: { type: "Object" }, materials: [], object: { type: "Scene" } };
const THEME = { background: "#000000" };
const STOCK_MATERIAL = { roughness: 0.5 };

async function listSources(root: string, options = {}) {
  const project = await openProject(root, { cache: false, ...options });
  expect(project.diagnostics).toEqual([]);
  return project.findSources().map((path) => relative(root, path));
}

describe("include and exclude", () => {
  const NAMES = [
    "a.material.json",
    "src/(group)/b.material.json",
    "src/c.shader.wgsl",
    "src/vendor/d.material.json",
  ];

  test.each([
    [{}, [0, 1, 2, 3]],
    [{ include: ["src/**"], exclude: ["src/vendor/**"] }, [1, 2]],
    [{ include: ["./src/"], exclude: ["src\\vendor"] }, [1, 2]],
    [{ include: ["."] }, [0, 1, 2, 3]],
    [{ include: ["**/*.{wgsl,png}", "a.material.json"] }, [0, 2]],
    [{ include: ["src/\\(group\\)/**"] }, [1]],
    [{ include: ["missing/**"] }, []],
    [{ exclude: ["**/*.json"] }, [2]],
    [{ exclude: [] }, [0, 1, 2, 3]],
  ])("%j lists and matches the same files", async (options, indices) => {
    const { root, path } = createTestDirectory({
      ...Object.fromEntries(NAMES.map((name) => [name, "{}"])),
      "src/.hidden/e.material.json": "{}",
    });
    const expected = indices.map((index) => NAMES[index]);
    expect(await listSources(root, options)).toEqual(expected);
    const project = await openProject(root, { cache: false, ...options });
    expect(NAMES.filter((name) => project.isSource(path(name)))).toEqual(expected);
  });

  test("globs are relative to the config file, or to the root if they are inline", async () => {
    const { path } = createTestDirectory({
      "package.json": {},
      "shaderkiln.config.json": { exclude: ["game [1]/old"] },
      "game [1]/old/a.material.json": {},
      "game [1]/new/b.material.json": {},
    });
    expect(await listSources(path("game [1]"))).toEqual(["new/b.material.json"]);
    expect(await listSources(path("game [1]"), { exclude: ["new"] })).toEqual([
      "old/a.material.json",
    ]);
  });

  test("a symlinked directory is followed, and a cycle ends", async () => {
    const directory = createTestDirectory({
      "package.json": {},
      "art/a.material.json": {},
      "game/src/b.material.json": {},
    });
    directory.link("game/src/art", directory.path("art"));
    directory.link("game/src/self", directory.path("game/src"));
    expect(await listSources(directory.path("game"), { include: ["src"] })).toEqual([
      "../art/a.material.json",
      "src/b.material.json",
    ]);
  });

  test("an excluded file is still compiled for a source that references it", async () => {
    const directory = createTestDirectory({
      "vendor/a.shader.wgsl": TINTED_SHADER,
      "a.material.json": { shader: "vendor/a.shader.wgsl" },
    });
    const project = await openProject(directory.root, { cache: false, exclude: ["vendor"] });
    expect(project.check(directory.path("a.material.json")).output).toBeDefined();
  });

  test("excluding a file removes its type file", async () => {
    const directory = createTestDirectory({ "a.shader.wgsl": TINTED_SHADER });
    syncTypes(await openProject(directory.root, { cache: false }));
    expect(directory.has("a.shader.d.wgsl.ts")).toBe(true);
    syncTypes(await openProject(directory.root, { cache: false, exclude: ["*.wgsl"] }));
    expect(directory.has("a.shader.d.wgsl.ts")).toBe(false);
  });
});

describe("other tools' files", () => {
  test("three.js JSON is not a source, but a mistake in a scene file is an error", async () => {
    const directory = createTestDirectory({
      "city.scene.json": THREE_SCENE,
      "brick.material.json": { metadata: { type: "Material" }, type: "MeshBasicMaterial" },
      "typo.scene.json": { materails: [] },
      "note.scene.json": { metadata: { author: "me" }, materials: [] },
    });
    expect(await listSources(directory.root)).toEqual(["note.scene.json", "typo.scene.json"]);
    expect((await directory.diagnose("note.scene.json"))[0].hint).toContain("`exclude`");
    expect((await directory.diagnose("typo.scene.json"))[0].hint).toBe("did you mean `materials`?");
  });

  test.each([
    ["node_modules/ui", { main: "ui.js" }, STOCK_MATERIAL, {}, false],
    [
      "node_modules/.pnpm/ui@1/node_modules/ui",
      { main: "ui.js" },
      STOCK_MATERIAL,
      { include: ["**"] },
      false,
    ],
    [
      "node_modules/.pnpm/ui@1/node_modules/ui",
      { main: "ui.js" },
      STOCK_MATERIAL,
      { include: ["node_modules/ui"] },
      true,
    ],
    [
      "node_modules/@a/ui",
      { peerDependencies: { shaderkiln: "*" } },
      THEME,
      { include: ["src"] },
      true,
    ],
    [
      "node_modules/ui",
      { dependencies: { shaderkiln: "*" } },
      THEME,
      { exclude: ["node_modules/ui"] },
      false,
    ],
    ["node_modules/ui", {}, STOCK_MATERIAL, {}, true],
    ["node_modules/ui", {}, { ...STOCK_MATERIAL, ...THEME }, {}, false],
    ["packages/ui", {}, THEME, {}, false],
    ["packages/ui", {}, STOCK_MATERIAL, {}, true],
    ["packages/ui", {}, { roughnes: 1 }, {}, true],
    ["packages/ui", { devDependencies: { shaderkiln: "*" } }, THEME, {}, true],
  ])(
    "in %s with %j, %j with %j is a source: %s",
    async (name, manifest, content, options, expected) => {
      const { root, path } = createTestDirectory({
        "package.json": { name: "game", workspaces: ["packages/*"] },
        [`${name}/package.json`]: { name: "ui", ...manifest },
        [`${name}/dist/package.json`]: { type: "module" },
        [`${name}/dist/dark.material.json`]: content,
      });
      const project = await openProject(root, { cache: false, ...options });
      expect(project.isSource(path(`${name}/dist/dark.material.json`))).toBe(expected);
    },
  );
});

describe("overrides", () => {
  const HEAVY_SHADER = createSurfaceShader(
    "for (var i = 0; i < 40; i++) { s.roughness += noise2(in.uv + f32(i)); }",
  );

  test("the entries that the errors show allow that file, and no other", async () => {
    const name = "game/[hero] (1)/a.shader.wgsl";
    const directory = createTestDirectory({
      "package.json": {},
      [name]: HEAVY_SHADER,
      "game/b.shader.wgsl": HEAVY_SHADER,
    });
    const listErrors = async (file: string) =>
      (await directory.diagnose(file, "game")).filter(({ severity }) => severity === "error");
    const overrides = [];
    for (const code of ["shader-loop-unbounded", "shader-cost-over-cap"]) {
      const [error] = await listErrors(name);
      expect(error.code).toBe(code);
      overrides.push(...JSON.parse(`{${error.hint.split("config: ")[1]}}`).overrides);
      directory.write({ "shaderkiln.config.json": { overrides } });
    }
    expect(await listErrors(name)).toEqual([]);
    expect(await listErrors("game/b.shader.wgsl")).toHaveLength(1);
  });

  test("a cached build does not outlive its override", async () => {
    const { root, path } = createTestDirectory({ "a.shader.wgsl": HEAVY_SHADER });
    const canBuild = async (include: string[]) => {
      const overrides = [{ include, costCapUnits: 9000, maxLoopIterations: 40 }];
      const project = await openProject(root, { overrides });
      const { output } = await project.build(path("a.shader.wgsl"));
      project.saveCache();
      return output !== undefined;
    };
    expect([await canBuild(["a.*"]), await canBuild(["b.*"])]).toEqual([true, false]);
  });
});

const validateSchema = new Ajv({ strict: false }).compile(
  JSON.parse(readFileSync(`${PACKAGE_ROOT}/schemas/config.schema.json`, "utf8")),
);

test.each([
  [
    {
      include: ["src"],
      exclude: ["!(a).json"],
      overrides: [{ include: ["a"], maxLoopIterations: 64 }],
    },
    undefined,
  ],
  [{ include: "src/**" }, "must be an array"],
  [{ include: [] }, "is empty"],
  [{ exclude: [""] }, "is empty"],
  [{ exclude: [1] }, "must be a string"],
  [{ include: ["!src/old"] }, "is negated"],
  [{ exclude: ["/src"] }, "is absolute"],
  [{ exclude: ["C:\\src"] }, "is absolute"],
  [{ overrides: [{ costCapUnits: 900 }] }, "has no `include`"],
  [{ overrides: [{ include: ["a"], raw: true }] }, "is not a key"],
  [{ overrides: [{ include: ["a"], maxLoopIterations: 2000 }] }, "maximum of 1024"],
])("the reader and the schema agree on %j", async (config, message) => {
  const { root } = createTestDirectory({ "shaderkiln.config.json": config });
  const { diagnostics } = await openProject(root, { cache: false });
  expect(diagnostics).toMatchObject(message ? [{ message: expect.stringContaining(message) }] : []);
  expect(validateSchema(config)).toBe(!message);
});
