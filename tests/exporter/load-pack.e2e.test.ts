import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { assemble, compileShader } from "../../compiler/index.ts";
import { getVariants } from "../../compiler/variants.ts";
import { exportPack } from "../../exporter/export.ts";
import { assembleVariant as assembleRecord } from "../../format/assemble.ts";
import { hashText } from "../../format/hash.ts";
import { openProject } from "../../project/project.ts";
import { loadPack } from "../../runtime/index.ts";
import { openHarness } from "../runtime/support/node.ts";
import { BLUE, GREEN, RED } from "../support/color.ts";
import { createTestDirectory, type FileTree, openDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { createPageOpener, writePage } from "../support/pages.ts";
import { serveDirectory } from "../support/serve.ts";
import { createLevelFiles, createTexturedShader, TINTED_SHADER } from "../support/shaders.ts";

const openPage = createPageOpener();

const FILES = {
  "tinted.shader.wgsl": TINTED_SHADER,
  "green.material.json": { shader: "tinted.shader.wgsl", params: { tint: "#00ff00" } },
  "cafe\u0301.material.json": { shader: "tinted.shader.wgsl", meshes: ["static", "skinned"] },
  "one.scene.json": { materials: ["green.material.json"] },
  "two.scene.json": { materials: ["cafe\u0301.material.json", "green.material.json"] },
};

async function exportAndServe(files: FileTree) {
  const directory = createTestDirectory(files);
  await exportPack(
    await openProject(directory.root, { cache: false }),
    directory.path("site/deep"),
  );
  const { url, requests } = await serveDirectory(directory.path("site"));
  return { directory, site: url, pack: `${url}/deep/shader-pack`, requests };
}

test("a pack draws, and builds nothing after load", async () => {
  const { pack } = await exportAndServe(FILES);
  const rig = await openHarness();
  const loaded = await loadPack(pack);
  const green = loaded.material("green.material.json");
  const blue = loaded.family("./tinted.shader.wgsl").material({ tint: [0, 0, 1] });
  await rig.prewarm(green);
  expect(await rig.renderColors(green, blue)).toEqual([GREEN, BLUE]);
  green.set({ tint: "#ff0000" });
  expect(await rig.renderColors(green)).toEqual([RED]);
  expect(rig.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("a pack's chunks assemble to exactly the WGSL that the compiler checked", async () => {
  const source = `//! blend: mask
    //! bounds: 0.1
    fn wave(p: vec3f) -> f32 { return fbm3(p, 2); }
    fn vertex(in: VertexInput) -> vec3f { return in.normal * wave(in.worldPos); }
    fn surface(in: SurfaceInput) -> SurfaceOutput {
      var s = surface_default();
      s.opacity = wave(in.worldPos);
      return s;
    }`;
  const { pack } = await exportAndServe({ "leaf.shader.wgsl": source });
  const { record } = (await loadPack(pack)).family("leaf.shader.wgsl");
  const { family } = compileShader(source);
  expect(
    record.wrapper.flat().filter((chunk) => family.record.wrapper.flat().includes(chunk)),
  ).toEqual([]);
  for (const [name, variant] of getVariants(record)) {
    expect(assembleRecord(record, variant)).toBe(assemble(family, name));
  }
});

test("a scene lists its materials in order, and shares them with other scenes", async () => {
  const { pack } = await exportAndServe(FILES);
  const firstScene = await loadPack(`${pack}/prewarm/one.json?v=1`);
  const secondScene = await loadPack(new URL(`${pack}/prewarm/two.json`));
  const skinned = secondScene.material("cafe\u0301.material.json");
  expect(secondScene.scene).toEqual({
    name: "two",
    screenEffects: [],
    uses: [[skinned], [firstScene.material("green.material.json")]],
  });
  expect(secondScene.material("green.material.json")).toBe(
    firstScene.material("green.material.json"),
  );
  expect(skinned.meshes.map(({ name }) => name)).toEqual(["static", "skinned"]);
  expect(() => firstScene.material("caf\u00e9.material.json")).toThrow('is not in "one"');
  expect(() => firstScene.family("constructor")).toThrow('"constructor" is not in');
});

test("a scene of 60 families takes three requests", async () => {
  const { pack, requests } = await exportAndServe(createLevelFiles(60));
  expect((await loadPack(`${pack}/prewarm/level.json`)).scene.uses).toHaveLength(60);
  expect(requests).toHaveLength(3);
});

test("a pack's file is requested again after a 503, with the same `init`", async () => {
  const { pack } = await exportAndServe(FILES);
  const fetchSpy = vi.spyOn(globalThis, "fetch");
  onTestFinished(() => fetchSpy.mockRestore());
  fetchSpy.mockResolvedValueOnce(new Response("", { status: 503 }));
  const { scene } = await loadPack(`${pack}/prewarm/one.json`, { credentials: "include" });
  expect(scene.uses).toHaveLength(1);
  expect(fetchSpy.mock.calls.map(([, init]) => init.credentials)).toEqual(Array(4).fill("include"));
});

describe("a load fails, and names the file", () => {
  const updateWithChecksum = (text: string, change: object) => {
    const { hash: _, ...contents } = { ...JSON.parse(text), ...change };
    return JSON.stringify({ hash: hashText(JSON.stringify(contents)), ...contents });
  };

  describe.each(["index.json", ".chunks.json", ".bundle.json"])("when %s", (suffix) => {
    test.each([
      ["is missing", undefined, "HTTP status 404"],
      ["is truncated", (text) => text.slice(0, -9), "truncated"],
      ["is an HTML page", () => "<!doctype html><title>Game</title>", "HTML fallback page"],
      ["is altered", (text) => text.replace(/"name":"|fn /, "$& "), "corrupted"],
      ["is other JSON", () => "null", "not the expected file"],
      [
        "is a different valid file",
        (text) => updateWithChecksum(text, { format: undefined, other: 1 }),
        "not the expected",
      ],
    ])("%s", async (_, corruptText, reason) => {
      const { directory, pack } = await exportAndServe(createLevelFiles(4));
      const files = directory.snapshot("site/deep/shader-pack");
      const name = Object.keys(files).find((candidate) => candidate.endsWith(suffix));
      const getPackPath = `site/deep/shader-pack/${name}`;
      if (corruptText) directory.write({ [getPackPath]: corruptText(files[name]) });
      else directory.remove(getPackPath);
      await expect(loadPack(`${pack}/`)).rejects.toThrow(
        new RegExp(`^Cannot load ${pack}/${name}: .*${reason}`),
      );
    });
  });

  test("when its format or its records are of another version", async () => {
    const { directory, pack } = await exportAndServe({ "a.shader.wgsl": TINTED_SHADER });
    const getPackPath = (name: string) => `site/deep/shader-pack/${name}`;
    const index = directory.read(getPackPath("index.json"));
    directory.write({ [getPackPath("index.json")]: updateWithChecksum(index, { format: 3 }) });
    await expect(loadPack(pack)).rejects.toThrow(
      /index.json: The manifest has pack format version 3, .*too new/,
    );

    const [chunks, name] = JSON.parse(index).parts;
    const family = updateWithChecksum(directory.read(getPackPath(name)), { versions: [1, 99, 1] });
    const { hash } = JSON.parse(family);
    const change = {
      parts: [chunks, `${hash}.family.json`],
      shaders: { a: { family: hash, name: "a" } },
    };
    directory.write({
      [getPackPath(`${hash}.family.json`)]: family,
      [getPackPath("index.json")]: updateWithChecksum(index, change),
    });
    await expect(loadPack(pack)).rejects.toThrow(/index.json: .*"a" has ABI version 99, .*too new/);
  });
});

test("a page draws a pack's textures, and fetches their code only when it needs it", async () => {
  const { directory, site, requests } = await exportAndServe({
    ...FILES,
    "wood.shader.wgsl": createTexturedShader("red.png"),
    "blue.material.json": { shader: "wood.shader.wgsl", params: { albedo: "blue.png" } },
    "wood.scene.json": { materials: ["wood.shader.wgsl", "blue.material.json"] },
    "red.png": await createSolidImage("red"),
    "blue.png": await createSolidImage("blue"),
  });
  await writePage(
    openDirectory(directory.path("site/deep")),
    join(import.meta.dirname, "pack-page.ts"),
  );
  const { page } = await openPage(`${site}/deep/`);
  const isFetched = (substring: string) => requests.some((name) => name.includes(substring));

  expect(await page.evaluate("draw('one')")).toEqual([GREEN, 0]);
  expect([isFetched("/textures-"), isFetched("/skinned-")]).toEqual([false, false]);
  expect(await page.evaluate("draw('wood')")).toEqual([RED, BLUE, 0]);
  expect([isFetched("/textures-"), isFetched("/skinned-")]).toEqual([true, false]);
});
