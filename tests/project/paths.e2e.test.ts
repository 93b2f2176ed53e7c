import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openProject } from "../../project/project.ts";
import { createTestDirectory, type FileTree } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { createColorShader, createTexturedShader, TINTED_SHADER } from "../support/shaders.ts";

const LIBRARY = "fn half() -> vec3f { return vec3f(0.5); }";
const createImportingShader = (path: string) =>
  createColorShader("half()", `import { half } from "${path}";`);

/** Returns the diagnostics of a material in `game/materials` whose `shader` is `path`. */
async function diagnoseShaderPath(path: string, files: FileTree = {}) {
  const directory = createTestDirectory({
    "game/package.json": {},
    "game/shaders/Tinted.shader.wgsl": TINTED_SHADER,
    "game/materials/a.material.json": { shader: path },
    "outside.shader.wgsl": TINTED_SHADER,
    ...files,
  });
  directory.link("game/materials/out.shader.wgsl", "../../outside.shader.wgsl");
  directory.link("game/materials/in.shader.wgsl", "../shaders/Tinted.shader.wgsl");
  directory.link("game/materials/broken.shader.wgsl", "nowhere");
  return directory.diagnose("game/materials/a.material.json", "game");
}

describe("a relative path", () => {
  test.each([
    "../shaders/Tinted.shader.wgsl",
    "..\\shaders\\Tinted.shader.wgsl",
    "./..//shaders/./Tinted.shader.wgsl",
    "in.shader.wgsl",
  ])("%s resolves", async (path) => {
    expect(await diagnoseShaderPath(path)).toEqual([]);
  });

  test.each([
    ["composed", "caf\u00e9", "cafe\u0301"],
    ["decomposed", "cafe\u0301", "caf\u00e9"],
    ["spaced and quoted", 'it\'s a "look"', 'it\'s a "look"'],
  ])("may be %s", async (_, specifier, onDisk) => {
    const files = { [`game/materials/${onDisk}/${onDisk}.shader.wgsl`]: TINTED_SHADER };
    expect(await diagnoseShaderPath(`${specifier}/${specifier}.shader.wgsl`, files)).toEqual([]);
  });

  const suggestionHint = "did you mean `../shaders/Tinted.shader.wgsl`?";
  test.each([
    ["../shaders/tinted.shader.wgsl", "letter case", suggestionHint],
    ["../Shaders/Tinted.shader.wgsl", "letter case", suggestionHint],
    ["../shader/Tintd.shader.wgsl", "does not exist", suggestionHint],
    ["shaders/Tinted.shader.wgsl", "does not exist", suggestionHint],
    ["../shaders/something-else.shader.wgsl", "does not exist", "create the file"],
    ["../../outside.shader.wgsl", "outside the workspace", "move the file"],
    ["out.shader.wgsl", "through a symlink", "move the file"],
    ["broken.shader.wgsl", "broken symlink", "path of a file"],
    ["/game/shaders/Tinted.shader.wgsl", "not a relative path", "this file's directory"],
    ["C:\\game\\Tinted.shader.wgsl", "not a relative path", "this file's directory"],
    ["nul\0.shader.wgsl", "does not exist", ""],
  ])("%j is rejected with an error at the path", async (path, message, hint) => {
    expect(await diagnoseShaderPath(path)).toMatchObject([
      {
        code: "material-shader-missing",
        file: "materials/a.material.json",
        line: 2,
        col: 13,
        message: expect.stringContaining(message),
        hint: expect.stringContaining(hint),
      },
    ]);
  });

  test.each([{ "package.json": { workspaces: ["*"] } }, { "pnpm-workspace.yaml": "" }])(
    "may resolve anywhere in the workspace that %j defines",
    async (marker) => {
      expect(await diagnoseShaderPath("../../outside.shader.wgsl", marker)).toEqual([]);
    },
  );
});

describe("a package", () => {
  const createPackageFiles = (exports?: unknown) => ({
    "node_modules/@acme/noise/package.json": { name: "@acme/noise", exports },
    "node_modules/@acme/noise/src/half.wgsl": LIBRARY,
  });

  test.each([
    ["@acme/noise/src/half.wgsl", undefined],
    ["@acme/noise", "./src/half.wgsl"],
    ["@acme/noise/half.wgsl", { "./*.wgsl": "./src/*.wgsl" }],
    ["@acme/noise/half", { "./half": { require: "./no.wgsl", import: "./src/half.wgsl" } }],
  ])("exports %s", async (path, exports) => {
    const directory = createTestDirectory({
      ...createPackageFiles(exports),
      "src/a.shader.wgsl": createImportingShader(path),
    });
    expect(await directory.diagnose("src/a.shader.wgsl")).toEqual([]);
  });

  test.each([
    ["@acme/noise/src/half.wgsl", "is not exported by", "`exports`"],
    ["@acme/other/half.wgsl", "does not match an installed package", "install"],
    ["near.wgsl", "does not match an installed package", "did you mean `./near.wgsl`?"],
    ["./near", "does not exist", "did you mean `./near.wgsl`?"],
  ])("does not export %s", async (path, message, hint) => {
    const files = { "a.shader.wgsl": createImportingShader(path), "near.wgsl": LIBRARY };
    const directory = createTestDirectory({
      ...createPackageFiles({ ".": "./src/half.wgsl" }),
      ...files,
    });
    expect(await directory.diagnose("a.shader.wgsl")).toMatchObject([
      { line: 2, message: expect.stringContaining(message), hint: expect.stringContaining(hint) },
    ]);
  });

  test("that is symlinked from outside the workspace resolves its relative paths", async () => {
    const directory = createTestDirectory({
      "looks/package.json": { name: "looks" },
      "looks/half.wgsl": LIBRARY,
      "looks/shaders/a.shader.wgsl": createImportingShader("../half.wgsl"),
      "game/package.json": {},
      "game/a.material.json": { shader: "looks/shaders/a.shader.wgsl" },
    });
    directory.link("game/node_modules/looks", "../../looks");
    expect(await directory.diagnose("game/a.material.json", "game")).toEqual([]);
  });
});

describe("a texture", () => {
  test.each(["png", "jpeg", "webp"] as const)("may be a complete %s file", async (format) => {
    const bytes = await createSolidImage("red", format);
    const directory = createTestDirectory({
      "art/a.shader.wgsl": createTexturedShader(`whole.${format}`),
      "art/b.shader.wgsl": createTexturedShader(`cut.${format}`),
      [`art/whole.${format}`]: bytes,
      [`art/cut.${format}`]: bytes.subarray(0, -13),
    });
    const project = await openProject(directory.root, { cache: false });
    const { output } = await project.build(directory.path("art/a.shader.wgsl"));
    expect(output).toMatchObject({
      record: { textures: [["albedo", "color", `art/whole.${format}`]] },
    });
    expect(await directory.diagnose("art/b.shader.wgsl")).toMatchObject([
      { code: "shader-texture-invalid", message: `\`cut.${format}\` is truncated` },
    ]);
  });

  test.each([
    ["", "save the image"],
    ["GIF89a", "save the image"],
    ["version https://git-lfs.github.com/spec/v1\n", "git lfs pull"],
  ])("that contains %j is an error at its path", async (content, hint) => {
    const directory = createTestDirectory({
      "a.shader.wgsl": createTexturedShader(),
      "a.material.json": { shader: "a.shader.wgsl", params: { albedo: "a.png" } },
      "a.png": content,
    });
    expect(await directory.diagnose("a.material.json")).toMatchObject([
      {
        code: "material-shader-param-range",
        line: 4,
        col: 15,
        hint: expect.stringContaining(hint),
      },
    ]);
  });
});

describe("a source that cannot be read", () => {
  test.each([
    ["UTF-16", Buffer.from(`\uFEFF${TINTED_SHADER}`, "utf16le"), 1, 1],
    ["Latin-1", Buffer.from(`\n// caf\u00e9\n${TINTED_SHADER}`, "latin1"), 2, 7],
  ])("because it is %s reports the encoding", async (_, bytes, line, col) => {
    const directory = createTestDirectory({ "a.shader.wgsl": bytes });
    expect(await directory.diagnose("a.shader.wgsl")).toMatchObject([
      { message: "the file is not UTF-8 text", line, col },
    ]);
  });

  test("because it is UTF-16 without a BOM reports the first NUL", async () => {
    const directory = createTestDirectory({
      "a.shader.wgsl": Buffer.from(TINTED_SHADER, "utf16le"),
    });
    expect(await directory.diagnose("a.shader.wgsl")).toMatchObject([
      { message: expect.stringContaining("UTF-16"), line: 1, col: 2 },
    ]);
  });

  test("because it is too large, missing, a directory or a pipe reports the cause", async () => {
    const directory = createTestDirectory({
      "huge.material.json": "",
      "folder.scene.json/file": "",
    });
    truncateSync(directory.path("huge.material.json"), 2 ** 32);
    execFileSync("mkfifo", [directory.path("pipe.material.json")]);
    const names = [
      "huge.material.json",
      "no.shader.wgsl",
      "folder.scene.json",
      "pipe.material.json",
    ];
    const diagnostics = await Promise.all(names.map((name) => directory.diagnose(name)));
    expect(diagnostics.flat().map(({ code, message }) => `${code}: ${message}`)).toEqual([
      "material-invalid: the file is larger than 16 MiB",
      "shader-header-invalid: the file cannot be read: no such file or directory",
      "build.scene-invalid: the file cannot be read: illegal operation on a directory",
      "material-invalid: the file ends where a value should be",
    ]);
  });
});

test("a directory outside any project gets a hint to add a config file, which fixes the error", async () => {
  const directory = createTestDirectory({
    "shaders/a.shader.wgsl": TINTED_SHADER,
    "materials/a.material.json": { shader: "../shaders/a.shader.wgsl" },
  });
  const diagnoseMaterial = () => directory.diagnose("materials/a.material.json", "materials");
  expect(await diagnoseMaterial()).toMatchObject([
    { hint: expect.stringContaining("shaderkiln.config.json") },
  ]);
  directory.write({ "shaderkiln.config.json": {} });
  expect(await diagnoseMaterial()).toEqual([]);
});
