import { existsSync, renameSync, statSync, utimesSync } from "node:fs";
import ts from "typescript6";
import { describe, expect, test } from "vitest";
import { openProject } from "../../project/project.ts";
import { syncTypes } from "../../project/type-files/sync.ts";
import { createTestDirectory, type FileTree, PACKAGE_ROOT } from "../support/directory.ts";
import { createColorShader, TINTED_SHADER } from "../support/shaders.ts";

const FILES = {
  "a.shader.wgsl": TINTED_SHADER,
  "a.material.json": { shader: "a.shader.wgsl" },
  "a.scene.json": { materials: ["a.material.json"] },
};

function createProject(files: FileTree) {
  const directory = createTestDirectory(files);
  const syncTypeFiles = async () => syncTypes(await openProject(directory.root, { cache: false }));
  const listTypeFiles = () =>
    Object.keys(directory.snapshot()).filter((name) => name.endsWith(".ts"));
  return { ...directory, syncTypeFiles, listTypeFiles };
}

describe("TypeScript", () => {
  const HEADER = [
    "//! param speed: f32 = 2 [0, 20] // Turns a second. */ export const x = 1; /* @deprecated",
    "//! param tint: color = (1, 0, 0)",
    "//! param shift: vec2f = (0, 0)",
    "//! param lit: bool = true",
    "//! param constructor: i32 = 1",
    "//! instance gust: f32 = 0",
    '//! texture albedo: color = "white"',
    '//! texture layers: array(data) = "black"',
  ];
  const GAME = `
    import look from "./look.shader.wgsl";
    import lava from "./lava.material.json";
    import bare from "./bare.shader.wgsl";
    import level from "./level.scene.json";
    import type { Runtime } from "shaderkiln/runtime";
    declare const runtime: Runtime;

    runtime.prewarm({ scenes: [level], materials: [look, lava, bare] });
    lava.set({ speed: 3, tint: "#ff6a00", shift: [1, 2], lit: false, constructor: 2 });
    lava.set({ albedo: new OffscreenCanvas(1, 1), layers: ["a.png", "white"] });
    const speed: number = look.material({ speed: 1 }).get("speed");
    const gust: number | undefined = lava.floats?.gust;
    bare.material().set({});
    lava.set({ sped: 3 }); // rejected
    lava.set({ speed: 3, sped: 3 }); // rejected
    lava.set({ speed: "3" }); // rejected
    lava.set({ tint: [1, 2] }); // rejected
    lava.set({ tint: "red" }); // rejected
    lava.set({ lit: 1 }); // rejected
    lava.set({ gust: 1 }); // rejected
    lava.set({ albedo: ["a.png"] }); // rejected
    look.material({ shift: 1 }); // rejected
    bare.material({ speed: 1 }); // rejected
  `;

  test("rejects invalid names and values, and shows the header's comments as JSDoc", async () => {
    const project = createProject({
      "look.shader.wgsl": createColorShader("params.tint", ...HEADER),
      "bare.shader.wgsl": createColorShader(),
      "lava.material.json": { shader: "look.shader.wgsl" },
      "level.scene.json": { materials: ["lava.material.json"] },
      "game.ts": GAME,
    });
    project.link("node_modules/shaderkiln", PACKAGE_ROOT);
    await project.syncTypeFiles();
    const program = ts.createProgram([project.path("game.ts")], {
      strict: true,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      allowArbitraryExtensions: true,
      skipLibCheck: true,
      types: [],
    });
    const game = program.getSourceFile(project.path("game.ts"));
    const lines = GAME.split("\n");
    const rejectedLines = program
      .getSemanticDiagnostics(game)
      .map(({ start }) => lines[game.getLineAndCharacterOfPosition(start).line]);
    expect(rejectedLines).toEqual(lines.filter((line) => line.endsWith("// rejected")));

    const checker = program.getTypeChecker();
    const types = program.getSourceFile(project.path("lava.material.d.json.ts"));
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(types));
    expect(exported.map(({ name }) => name)).toEqual(["Params", "Floats", "default"]);
    const speed = checker.getDeclaredTypeOfSymbol(exported[0]).getProperty("speed");
    expect(speed.getJsDocTags()).toEqual([]);
    expect(ts.displayPartsToString(speed.getDocumentationComment(checker))).toMatch(
      /^Turns a second\..*deprecated\n\n`f32`, in the range \[0, 20\]\. Default: 2\.$/,
    );
  });
});

describe("type files", () => {
  test("are rewritten only when the header changes", async () => {
    const project = createProject(FILES);
    const getModifiedTime = () => statSync(project.path("a.material.d.json.ts")).mtimeMs;
    await project.syncTypeFiles();
    utimesSync(project.path("a.material.d.json.ts"), 0, 0);
    project.write({ "a.shader.wgsl": TINTED_SHADER.replace("params.tint", "params.tint * 2.0") });
    await project.syncTypeFiles();
    expect(getModifiedTime()).toBe(0);

    project.write({ "a.shader.wgsl": TINTED_SHADER.replaceAll("tint", "shade") });
    await project.syncTypeFiles();
    expect(project.read("a.material.d.json.ts")).toContain("shade: shaderkiln.Color");
  });

  test("are preserved while their source has an error", async () => {
    const project = createProject(FILES);
    await project.syncTypeFiles();
    const before = project.read("a.shader.d.wgsl.ts");
    project.write({ "a.shader.wgsl": "fn" });
    await project.syncTypeFiles();
    expect(project.read("a.shader.d.wgsl.ts")).toBe(before);
  });

  test("follow renames and deletions", async () => {
    const project = createProject(FILES);
    await project.syncTypeFiles();
    renameSync(project.path("a.material.json"), project.path("b.material.json"));
    project.remove("a.scene.json");
    expect((await project.syncTypeFiles()).removed).toBe(2);
    expect(project.listTypeFiles()).toEqual(["a.shader.d.wgsl.ts", "b.material.d.json.ts"]);
  });

  test("without the marker are neither replaced nor removed", async () => {
    const userFiles = { "a.shader.d.wgsl.ts": "// mine", "gone.material.d.json.ts": "" };
    const project = createProject({ ...FILES, ...userFiles });
    expect([...(await project.syncTypeFiles()).outcomes.values()]).toEqual([
      "written",
      "written",
      "conflict",
    ]);
    expect(project.snapshot()).toMatchObject(userFiles);
  });

  test("are not written into installed packages", async () => {
    const directory = createTestDirectory({ "node_modules/looks/a.shader.wgsl": TINTED_SHADER });
    const project = await openProject(directory.root, { cache: false });
    project.writeTypes(project.check(directory.path("node_modules/looks/a.shader.wgsl")));
    expect(existsSync(directory.path("node_modules/looks/a.shader.d.wgsl.ts"))).toBe(false);
  });
});
