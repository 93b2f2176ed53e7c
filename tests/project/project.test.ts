import { describe, expect, test } from "vitest";
import { collectDependencies, collectDiagnostics } from "../../project/build.ts";
import { openProject } from "../../project/project.ts";
import { formatResolvedDiagnostic, resolveDiagnostic } from "../../project/resolved-diagnostics.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createColorShader, TINTED_SHADER } from "../support/shaders.ts";

const FILES = {
  "lib/half.wgsl": "fn half() -> vec3f { return vec3f(0.5); }",
  "a.shader.wgsl": createColorShader("half()", 'import { half } from "./lib/half.wgsl";'),
  "b.shader.wgsl": TINTED_SHADER,
  "a.material.json": { shader: "a.shader.wgsl" },
  "b.material.json": { shader: "b.shader.wgsl" },
  "level.scene.json": { materials: ["a.material.json", "b.material.json"] },
};

describe("options", () => {
  test("come from the nearest config file, overridden by inline options", async () => {
    const directory = createTestDirectory({
      "package.json": {},
      "shaderkiln.config.json":
        '\uFEFF{ // ours\r\n "targets": ["desktop"], "raw": true, "cache": "tmp", }',
      "src/empty": "",
    });
    const project = await openProject(directory.path("src"), { raw: false, targets: undefined });
    expect(project.diagnostics).toEqual([]);
    expect(project.config).toEqual({
      targets: ["desktop"],
      raw: false,
      cache: directory.path("tmp"),
    });
    expect(project.configPaths).toEqual(
      ["src/shaderkiln.config.json", "shaderkiln.config.json"].map(directory.path),
    );
  });

  test("that are invalid are errors at their line and column", async () => {
    const directory = createTestDirectory({
      "shaderkiln.config.json": { target: [], targets: ["desktp"], costCapUnits: 1.5, raw: "yes" },
    });
    const { diagnostics } = await openProject(directory.root);
    expect(diagnostics.map(({ code, line, col, hint }) => [code, line, col, hint])).toEqual([
      ["build.config-invalid", 2, 3, "did you mean `targets`?"],
      ["build.config-invalid", 4, 5, "did you mean `desktop`?"],
      ["build.config-invalid", 6, 19, "write 600 or more"],
      ["build.config-invalid", 7, 10, "write `true` or `false`, without quotes"],
    ]);
  });

  test("cannot lower a cost cap, and a lower value is a warning", async () => {
    const directory = createTestDirectory({ "shaderkiln.config.json": { costCapUnits: 599 } });
    const { config, diagnostics } = await openProject(directory.root, { costCapFetches: 8 });
    expect(diagnostics).toMatchObject([{ code: "build.config-ignored", severity: "warning" }]);
    expect(config).toEqual({ costCapFetches: 8 });
  });

  test("that are passed inline are validated too", async () => {
    const project = await openProject(createTestDirectory().root, { targets: "web" } as never);
    expect(
      formatResolvedDiagnostic(resolveDiagnostic(project.diagnostics[0], project)),
    ).toMatchInlineSnapshot(`
      "error[build.config-invalid]: \`targets\` must be an array, not a string
        shaderkiln options:2:14
        2 |   "targets": "web"
          |              ^^^^^
        hint: write it in square brackets"
    `);
  });
});

describe("a build", () => {
  test("has all transitively referenced files as dependencies", async () => {
    const directory = createTestDirectory(FILES);
    const project = await openProject(directory.root, { cache: false });
    const build = await project.build(directory.path("level.scene.json"));
    expect(collectDependencies(build).sort()).toEqual(
      Object.keys(FILES).map(directory.path).sort(),
    );
  });

  test("is reused until one of its dependencies changes", async () => {
    const directory = createTestDirectory(FILES);
    const project = await openProject(directory.root, { cache: false });
    const [a, b] = (await project.build(directory.path("level.scene.json"))).uses;
    directory.write({ "lib/half.wgsl": "fn half() -> vec3f { return vec3f(0.25); }" });

    expect(project.invalidate(directory.path("lib/half.wgsl"))).toEqual(
      ["a.shader.wgsl", "a.material.json", "level.scene.json"].map(directory.path),
    );
    const after = await project.build(directory.path("level.scene.json"));
    expect(after.uses[0].uses[0].output).not.toEqual(a.uses[0].output);
    expect(after.uses[1]).toBe(b);
  });

  test("fails when a directory is removed, and recovers when the missing file is created", async () => {
    const directory = createTestDirectory(FILES);
    const project = await openProject(directory.root, { cache: false });
    const buildMaterial = () => project.build(directory.path("a.material.json"));
    await buildMaterial();

    directory.remove("lib");
    project.invalidate(directory.path("lib"));
    expect((await buildMaterial()).output).toBeUndefined();
    expect(collectDependencies(await buildMaterial())).toContain(directory.path("lib/half.wgsl"));

    directory.write(FILES);
    project.invalidate(directory.path("lib/half.wgsl"));
    expect((await buildMaterial()).output).toBeDefined();
  });

  test("is invalidated by a change to the exports of a linked package", async () => {
    const directory = createTestDirectory({
      ...FILES,
      "lib/package.json": { exports: "./other.wgsl" },
      "a.shader.wgsl": createColorShader("half()", 'import { half } from "lib";'),
    });
    directory.link("node_modules/lib", "../lib");
    const project = await openProject(directory.root, { cache: false });
    expect(project.check(directory.path("a.shader.wgsl")).output).toBeUndefined();
    directory.write({ "lib/package.json": { exports: "./half.wgsl" } });
    project.invalidate(directory.path("lib/package.json"));
    expect(project.check(directory.path("a.shader.wgsl")).output).toBeDefined();
  });

  test("finds a new file without an `invalidate` call", async () => {
    const directory = createTestDirectory(FILES);
    const project = await openProject(directory.root, { cache: false });
    await project.build(directory.path("level.scene.json"));
    directory.write({
      "c.shader.wgsl": TINTED_SHADER,
      "c.material.json": { shader: "c.shader.wgsl" },
    });
    expect((await project.build(directory.path("c.material.json"))).output).toBeDefined();
  });

  test("is the same through a symlinked directory", async () => {
    const directory = createTestDirectory({ "real/b.shader.wgsl": TINTED_SHADER });
    directory.link("alias", "real");
    const project = await openProject(directory.path("alias"), { cache: false });
    const build = await project.build(directory.path("alias/b.shader.wgsl"));
    expect(build.name).toBe("b.shader.wgsl");
    expect(project.invalidate(directory.path("alias/b.shader.wgsl"))).toHaveLength(1);
  });

  test("reports an error in a shared import once, in that file", async () => {
    const directory = createTestDirectory({
      ...FILES,
      "b.shader.wgsl": FILES["a.shader.wgsl"],
      "lib/half.wgsl": "fn half() -> vec3f { return vec3f(nothing); }",
    });
    const project = await openProject(directory.root, { cache: false });
    const builds = project.findSources().map((path) => project.check(path));
    expect(builds.filter(({ output }) => output)).toEqual([]);
    expect(collectDiagnostics(builds)).toMatchObject([{ file: "lib/half.wgsl", line: 1, col: 35 }]);
  });
});

test("a directory that cannot be listed is an error, not an empty result", async () => {
  const directory = createTestDirectory(FILES);
  const project = await openProject(directory.root, { cache: false });
  expect(() => project.findSources(directory.path("gone"))).toThrow(
    /cannot list the directory .*gone/,
  );
});

test("`findSources` handles symlink cycles, and skips packages and hidden files", async () => {
  const directory = createTestDirectory({
    "src/a.shader.wgsl": TINTED_SHADER,
    "src/._a.shader.wgsl": "",
    "src/plain.json": "",
    "node_modules/looks/b.shader.wgsl": TINTED_SHADER,
  });
  directory.link("src/loop", "..");
  const project = await openProject(directory.root, { cache: false });
  expect(project.findSources()).toEqual([directory.path("src/a.shader.wgsl")]);
});
