import { expect, test } from "vitest";
import { writeShader } from "../../tools/authoring/write.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createColorShader, TINTED_SHADER } from "../support/shaders.ts";
import { CLI_PATH, runNode } from "./cli/run.ts";
import { createProjectDirectory, INVALID_SHADER, openUncachedProject } from "./support.ts";

test("accepts a backslash as a path separator, as source files do", async () => {
  const result = writeShader(await openUncachedProject(createProjectDirectory()), {
    path: "s\\a.shader.wgsl",
    source: TINTED_SHADER,
  });
  expect(result.written).toEqual(["s/a.shader.wgsl"]);
});

test("writes a shader and its material, and creates their directories", async () => {
  const directory = createProjectDirectory({ "lib.wgsl": "const K = 0.5;" });
  const source = createColorShader(
    "params.tint * K",
    "//! param tint: color = (1, 0, 0)",
    'import { K } from "../../lib.wgsl";',
  );
  const material = { path: "m/é a.material.json", params: { tint: "#00ff00" } };
  const result = writeShader(await openUncachedProject(directory), {
    path: "s/t/a.shader.wgsl",
    source,
    material,
  });
  expect(result).toMatchObject({
    ok: true,
    written: ["s/t/a.shader.wgsl", material.path],
    params: [{ offset: 0 }],
  });
  expect(directory.read("s/t/a.shader.wgsl")).toBe(source);
  expect(JSON.parse(directory.read(material.path))).toEqual({
    shader: "../s/t/a.shader.wgsl",
    params: material.params,
  });
  expect(await directory.diagnose(material.path)).toEqual([]);
});

test("preserves the comments and other keys of an existing material", async () => {
  const directory = createProjectDirectory({
    "a.material.json":
      '{\n  // Two-sided.\n  "doubleSided": true,\n  "shader": "old.shader.wgsl"\n}',
  });
  writeShader(await openUncachedProject(directory), {
    path: "a.shader.wgsl",
    source: TINTED_SHADER,
    material: { path: "a.material.json" },
  });
  expect(directory.read("a.material.json")).toBe(
    '{\n  // Two-sided.\n  "doubleSided": true,\n  "shader": "./a.shader.wgsl"\n}',
  );
});

test.each([
  [
    { source: INVALID_SHADER },
    { ok: false, diagnostics: [{ line: 5, hint: "did you mean `tint`?" }] },
  ],
  [
    { material: { path: "a.material.json", params: { tint: 1 } } },
    { ok: false, diagnostics: [{ code: "material-shader-param-range" }] },
  ],
  [{ dryRun: true }, { ok: true, written: [] }],
])("changes nothing on an error or in a dry run (%#)", async (input, expected) => {
  const directory = createProjectDirectory({ "a.shader.wgsl": createColorShader() });
  const before = directory.snapshot();
  expect(
    writeShader(await openUncachedProject(directory), {
      path: "a.shader.wgsl",
      source: TINTED_SHADER,
      ...input,
    }),
  ).toMatchObject(expected);
  expect(directory.snapshot()).toEqual(before);
});

test.each([
  ["../a.shader.wgsl", "outside the project"],
  ["away/new/a.shader.wgsl", "outside the project"],
  ["linked.shader.wgsl", "outside the project"],
  ["package.json", "must end in"],
  ["node_modules/x/a.shader.wgsl", "installed package"],
])("rejects %s", async (path, expectedMessage) => {
  const [directory, outsideDirectory] = [
    createProjectDirectory(),
    createTestDirectory({ "b.shader.wgsl": "" }),
  ];
  directory.link("away", outsideDirectory.root);
  directory.link("linked.shader.wgsl", outsideDirectory.path("b.shader.wgsl"));
  const project = await openUncachedProject(directory);
  expect(() => writeShader(project, { path, source: TINTED_SHADER })).toThrow(expectedMessage);
  expect(outsideDirectory.snapshot()).toEqual({ "b.shader.wgsl": "" });
});

test("takes the source on standard input", () => {
  const directory = createProjectDirectory();
  const runWriteCommand = (input) =>
    runNode(directory.root, [CLI_PATH, "write", "a.shader.wgsl"], input);
  expect(runWriteCommand(INVALID_SHADER)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("params.tnt"),
  });
  expect(runWriteCommand(TINTED_SHADER).status).toBe(0);
  expect(directory.read("a.shader.wgsl")).toBe(TINTED_SHADER);
});
