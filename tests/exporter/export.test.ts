import fs, { statSync, utimesSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { hostname } from "node:os";
import { describe, expect, test, vi } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory, type FileTree } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import {
  createColorShader,
  createLevelFiles,
  createTexturedShader,
  TINTED_SHADER,
} from "../support/shaders.ts";

const PACK = "out/shader-pack";

const BLUE = await createSolidImage("blue");

const FILES = {
  "shaders/tinted.shader.wgsl": `// A secret comment.\n${TINTED_SHADER}`,
  "shaders/copy.shader.wgsl": TINTED_SHADER,
  "shaders/wood.shader.wgsl": createTexturedShader("../art/oak.png"),
  "materials/caf\u00e9.material.json": { shader: "../shaders/tinted.shader.wgsl" },
  "materials/pine.material.json": {
    shader: "../shaders/wood.shader.wgsl",
    params: { albedo: "../art/pine.png" },
  },
  "art/oak.png": await createSolidImage("brown"),
  "art/pine.png": await createSolidImage("brown"),
  "levels/cave.scene.json": { materials: ["../materials/pine.material.json"] },
};

function createProject(files: FileTree) {
  const directory = createTestDirectory(files);
  return {
    ...directory,
    json: (name: string) => JSON.parse(directory.read(`${PACK}/${name}`)),
    export: async (from = ".") =>
      exportPack(await openProject(directory.path(from)), directory.path("out")),
  };
}

describe("a pack", () => {
  test("has a file for each family, texture and scene, and an index of paths", async () => {
    const project = createProject(FILES);
    await project.export();
    const names = Object.keys(project.snapshot(PACK));
    expect(names.map((name) => name.replace(/[\da-f]{16}/, "#")).sort()).toEqual([
      "#.chunks.json",
      "#.family.json",
      "#.family.json",
      "files.txt",
      "index.json",
      "prewarm/cave.json",
      "textures/#.png",
    ]);
    const { shaders, materials, scenes } = project.json("index.json");
    const { hash } = compileShader(TINTED_SHADER).family;
    expect(shaders["shaders/tinted.shader.wgsl"].family).toBe(hash);
    expect(shaders["shaders/copy.shader.wgsl"].family).toBe(hash);
    expect(names).toContain(`${hash}.family.json`);
    expect(names).toContain(materials["materials/pine.material.json"].values.albedo);
    expect(scenes).toEqual({ "levels/cave.scene.json": "prewarm/cave.json" });
    expect(project.json("prewarm/cave.json").pipelines).toEqual([
      { family: shaders["shaders/wood.shader.wgsl"].family, variant: "main", doubleSided: false },
      { family: null, variant: "shadow", doubleSided: false },
    ]);
  });

  test("is identical for any directory, cache state, line ending and Unicode form", async () => {
    const firstProject = createProject(FILES);
    await firstProject.export();
    const cold = firstProject.snapshot(PACK);
    firstProject.remove("out");
    await firstProject.export();
    expect(firstProject.snapshot(PACK)).toEqual(cold);

    const resaved = Object.entries(FILES).map(([name, content]) => [
      `deep/er/${name.normalize("NFD")}`,
      typeof content === "string" ? `\uFEFF${content.replaceAll("\n", "\r\n")}` : content,
    ]);
    const secondProject = createProject({
      "package.json": {},
      ...Object.fromEntries(resaved.reverse()),
    });
    await secondProject.export("deep/er");
    expect(secondProject.snapshot(PACK)).toEqual(cold);
  });

  test("contains no source text and no local path", async () => {
    const project = createProject({
      "home/looks/package.json": { name: "@acme/looks", version: "1.2.3" },
      "home/looks/tinted.shader.wgsl": FILES["shaders/tinted.shader.wgsl"],
      "game/package.json": {},
      "game/a.material.json": { shader: "@acme/looks/tinted.shader.wgsl" },
    });
    project.link("game/node_modules/@acme/looks", project.path("home/looks"));
    await project.export("game");
    expect(Object.values(project.snapshot(PACK)).join()).not.toMatch(
      /secret|\/\/!|home|shaderkiln-/,
    );
    expect(Object.keys(project.json("index.json").shaders)).toEqual([
      "@acme/looks@1.2.3/tinted.shader.wgsl",
    ]);
  });

  test("disambiguates scenes with the same base name", async () => {
    const scene = { materials: [] };
    const project = createProject({ "a/main.scene.json": scene, "b/Main.scene.json": scene });
    await project.export();
    expect(Object.keys(project.snapshot(`${PACK}/prewarm`))).toEqual([
      "a-main.json",
      "b-Main.json",
    ]);
  });
});

describe("a second export", () => {
  test("rewrites no unchanged file, and repairs corrupt files", async () => {
    const project = createProject(FILES);
    await project.export();
    const before = project.snapshot(PACK);
    utimesSync(project.path(`${PACK}/index.json`), 0, 0);
    const family = Object.keys(before).find((name) => name.endsWith(".family.json"));
    project.write({ [`${PACK}/${family}`]: "{", [`${PACK}/prewarm/cave.json`]: "" });
    await project.export();
    expect(project.snapshot(PACK)).toEqual(before);
    expect(statSync(project.path(`${PACK}/index.json`)).mtimeMs).toBe(0);
  });

  test("builds nothing if nothing has changed, and returns the same result", async () => {
    const ignored = { shader: "shaders/copy.shader.wgsl", baseColor: [1, 1, 1] };
    const project = createProject({ ...FILES, "ignored.material.json": ignored });
    const first = await project.export();
    const onProgress = vi.fn();
    const second = await exportPack(
      await openProject(project.root),
      project.path("out"),
      onProgress,
    );
    expect(first.diagnostics).toHaveLength(1);
    expect(second).toEqual(first);
    expect(onProgress).not.toHaveBeenCalled();
  });

  const createImportSource = (value: number) => `fn half() -> vec3f { return vec3f(${value}); }`;
  const createRelinkAction = (name: string, target: string) => (project) => {
    project.remove(name);
    project.link(name, target);
  };
  test.each([
    ["a texture", (project) => project.write({ "art/oak.png": BLUE })],
    ["an import", (project) => project.write({ "one/half.wgsl": createImportSource(3) })],
    ["a symlinked directory", createRelinkAction("linked", "two")],
    ["a linked package", createRelinkAction("node_modules/lib", "../two")],
    ["a nearer package", (project) => project.link("deep/node_modules/lib", "../../two")],
    ["a new source", (project) => project.write({ "new.shader.wgsl": createColorShader() })],
  ])("detects a change to %s", async (_, change) => {
    const project = createProject({
      ...FILES,
      "one/half.wgsl": createImportSource(1),
      "two/half.wgsl": createImportSource(2),
      "a.shader.wgsl": createColorShader("half()", 'import { half } from "./linked/half.wgsl";'),
      "deep/b.shader.wgsl": createColorShader("half()", 'import { half } from "lib/half.wgsl";'),
    });
    project.link("linked", "one");
    project.link("node_modules/lib", "../one");
    await project.export();
    const before = project.snapshot(PACK);
    change(project);
    await project.export();
    const after = project.snapshot(PACK);
    await exportPack(await openProject(project.root, { cache: false }), project.path("fresh"));
    expect(after).not.toEqual(before);
    expect(after).toEqual(project.snapshot("fresh/shader-pack"));
  });

  test("removes stale exported files, and no user files", async () => {
    const project = createProject({ ...createLevelFiles(5), "old.scene.json": { materials: [] } });
    await project.export();
    const userFiles = {
      "0123456789abcdef.family.json": "{}",
      "prewarm/backup.json": project.read(`${PACK}/prewarm/level.json`),
      "prewarm/old.json": "written over by hand",
    };
    for (const [name, text] of Object.entries(userFiles))
      project.write({ [`${PACK}/${name}`]: text });
    project.remove("old.scene.json");
    project.write({ "0.shader.wgsl": createColorShader() });
    await project.export();

    const fresh = createProject({ ...createLevelFiles(5), "0.shader.wgsl": createColorShader() });
    await fresh.export();
    expect(project.snapshot(PACK)).toEqual({ ...fresh.snapshot(PACK), ...userFiles });
  });

  test.each(["index.json", "files.txt", "prewarm/cave.json"])(
    "does not overwrite a user's %s",
    async (name) => {
      const project = createProject({ ...FILES, [`${PACK}/${name}`]: "mine" });
      await expect(project.export()).rejects.toThrow(`${name}: it is not an exported file`);
      expect(project.snapshot(PACK)).toEqual({ [name]: "mine" });
    },
  );

  test("preserves the previous pack if a source has an error, or there are no sources", async () => {
    const project = createProject({ ...FILES, "empty/notes.txt": "" });
    await project.export();
    const before = project.snapshot(PACK);
    project.write({ "shaders/copy.shader.wgsl": "fn" });
    expect((await project.export()).summary).toBeUndefined();
    await expect(project.export("empty")).rejects.toThrow("contains no shader");
    expect(project.snapshot(PACK)).toEqual(before);
  });
});

describe("an export that fails", () => {
  /** Expects `callback` to fail when `method` throws ENOSPC after `limit` successful calls. */
  async function expectDiskFullError(
    method: "writeFileSync" | "renameSync",
    limit: number,
    callback: () => unknown,
  ) {
    const original = fs[method];
    let calls = 0;
    vi.spyOn(fs, method).mockImplementation((path, other) => {
      if (!String(path).includes(PACK) || calls++ < limit) return original(path, other);
      throw Object.assign(new Error("ENOSPC"), { errno: -28 });
    });
    syncBuiltinESMExports();
    try {
      await expect(callback()).rejects.toThrow(/cannot write the pack .* no space left/);
    } finally {
      vi.restoreAllMocks();
      syncBuiltinESMExports();
    }
  }

  // The edit replaces a family, the bundle and both manifests, between two writes of `files.txt`.
  const STEPS = [0, 1, 2, 3, 4, 5];
  async function createEditedProject() {
    const project = createProject(createLevelFiles(5));
    await project.export();
    project.write({ "0.shader.wgsl": createColorShader() });
    return project;
  }

  test.each(STEPS)("at write %i changes nothing", async (step) => {
    const project = await createEditedProject();
    const before = project.snapshot(PACK);
    await expectDiskFullError("writeFileSync", step, project.export);
    expect(project.snapshot(PACK)).toEqual(before);
  });

  test.each(STEPS)(
    "at rename %i leaves every manifest complete, and the next export cleans up",
    async (step) => {
      const project = await createEditedProject();
      await expectDiskFullError("renameSync", step, project.export);
      const files = project.snapshot(PACK);
      for (const manifest of ["index.json", "prewarm/level.json"]) {
        for (const part of project.json(manifest).parts) expect(files).toHaveProperty([part]);
      }

      const fresh = createProject(createLevelFiles(5));
      project.write(createLevelFiles(5));
      await Promise.all([project.export(), fresh.export()]);
      expect(project.snapshot(PACK)).toEqual(fresh.snapshot(PACK));
    },
  );
});

test("an image that changes after it was hashed fails the export, and is not written", async () => {
  const directory = createTestDirectory(FILES);
  const project = await openProject(directory.root, { cache: false });
  const exported = exportPack(project, directory.path("out"), {
    onProgress(builtCount, totalCount) {
      if (builtCount === totalCount) directory.write({ "art/oak.png": BLUE, "art/pine.png": BLUE });
    },
  });
  await expect(exported).rejects.toThrow(".png changed during the export");
  expect(directory.snapshot("out")).toEqual({});
});

test("an image with mode 0400 is exported with the same mode as the other pack files", async () => {
  const project = createProject({ "a.shader.wgsl": createTexturedShader("a.png"), "a.png": BLUE });
  fs.chmodSync(project.path("a.png"), 0o400);
  await project.export();
  const names = Object.keys(project.snapshot(PACK));
  expect(new Set(names.map((name) => statSync(project.path(`${PACK}/${name}`)).mode)).size).toBe(1);
});

test.each([
  ["this host", `${process.ppid}@${encodeURIComponent(hostname())}@busy`],
  ["another container, with the same PID", `${process.pid}@elsewhere@busy`],
])(
  "an export waits for a lock held on %s, and preserves its staging directory",
  async (_, owner) => {
    const stagingDirectory = `.shaderkiln-drafts-${owner}`;
    const project = createProject({
      ...createLevelFiles(1),
      [`${PACK}/${stagingDirectory}/0`]: "",
    });
    const mkdtempSpy = vi.spyOn(fs, "mkdtempSync");
    syncBuiltinESMExports();
    const exported = project.export();
    await vi.waitUntil(() => mkdtempSpy.mock.calls.length > 3, { timeout: 30_000 });
    mkdtempSpy.mockRestore();
    syncBuiltinESMExports();
    expect(project.list(PACK)).toEqual([stagingDirectory]);
    project.remove(`${PACK}/${stagingDirectory}`);
    await exported;
    expect(project.list(PACK)).toContain("index.json");
  },
);

test("an export does not wait for a lock whose modification time is in the future", async () => {
  const stagingDirectory = `${PACK}/.shaderkiln-drafts-1@elsewhere@left`;
  const project = createProject({ ...createLevelFiles(1), [`${stagingDirectory}/0`]: "" });
  const tomorrow = new Date(Date.now() + 86_400_000);
  utimesSync(project.path(stagingDirectory), tomorrow, tomorrow);
  await project.export();
  expect(project.list(PACK)).toContain("index.json");
});

test("a deleted scene's manifest is removed before the files that it references", async () => {
  const project = createProject(createLevelFiles(1));
  await project.export();
  project.remove("level.scene.json");
  project.write({ "0.shader.wgsl": createColorShader() });
  const remove = vi.spyOn(fs, "rmSync");
  syncBuiltinESMExports();
  await project.export();
  const [[first]] = remove.mock.calls;
  remove.mockRestore();
  syncBuiltinESMExports();
  expect(first).toBe(project.path(`${PACK}/prewarm/level.json`));
});

test.skipIf(process.platform === "win32")(
  "a scene with a backslash and a line break in its name can be exported again",
  async () => {
    const project = createProject({
      ...createLevelFiles(1),
      "a\\b\nc.scene.json": { materials: [] },
    });
    await project.export();
    project.write({ "a\\b\nc.scene.json": { materials: ["0.shader.wgsl"] } });
    await project.export();
    expect(project.json("prewarm/a-b-c.json").draws).toEqual(["0.shader.wgsl"]);
  },
);
