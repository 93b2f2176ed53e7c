// Disposing scenes and packs under a custom renderer. Views and three.js have their own files.

import { getHeapStatistics } from "node:v8";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import * as hot from "../../runtime/hot/index.ts";
import { createRuntime, loadPack } from "../../runtime/index.ts";
import { textureSupport } from "../../runtime/internal.ts";
import { BLUE, GREEN, RED, WHITE } from "../support/color.ts";
import { createTestDirectory } from "../support/directory.ts";
import { requestDevice } from "../support/gpu.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { createSolidImage } from "../support/images.ts";
import { compileFamily } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { createGroup0 } from "./support/harness.ts";
import { createImageFamily, defineLevel, openLevels } from "./support/levels.ts";
import { collectGarbage, openHarness } from "./support/node.ts";

stubImageDecoder();

async function openFixture() {
  const harness = await openHarness();
  return { harness, runtime: harness.runtime, ...(await openLevels()) };
}

/** Returns the names of the shaders that have a pipeline of their own in the cache. */
const getCachedShaders = ({ cache }) =>
  [...cache.modules.values()]
    .flatMap(({ entries }) => [...entries.values()])
    .filter(({ request }) => request.code.includes("pl_texture"))
    .map(({ request }) => request.name);

/** Renders `materials` until the live textures have the `expected` sizes. Returns their colors. */
const waitForTextures = (harness, expected: string[], ...materials) =>
  vi.waitFor(
    async () => {
      const colors = await harness.renderColors(...materials);
      expect(harness.getTextureSizes().sort()).toEqual(expected);
      return colors;
    },
    { timeout: 20_000, interval: 1 },
  );

test("a disposed level frees everything in every runtime, and stays out until it is named", async () => {
  const { harness, runtime, server, defineMaterials } = await openFixture();
  const otherHarness = await openHarness();
  const family = createImageFamily();
  const materials = defineMaterials(family, "ff0000", "00ff00");
  const level = defineLevel(...materials);
  const getResources = ({ runtime, getTextureSizes }) => {
    runtime.update();
    return [getTextureSizes(), runtime.paramAllocator.blocks.size, getCachedShaders(runtime)];
  };
  const [loaded, unloaded] = [
    [["8x8x2"], 2, [family.record.name]],
    [[], 0, []],
  ];
  await Promise.all([runtime.prewarm(), otherHarness.runtime.prewarm()]);
  expect([harness, otherHarness].map(getResources)).toEqual([loaded, loaded]);

  level.dispose();
  level.dispose();
  expect([harness, otherHarness].map(getResources)).toEqual([unloaded, unloaded]);
  server.requests.length = 0;
  await runtime.prewarm();
  expect([getResources(harness), server.requests]).toEqual([unloaded, []]);

  await runtime.prewarm({ scenes: [level] });
  await otherHarness.runtime.prewarm();
  expect([harness, otherHarness].map(getResources)).toEqual([loaded, loaded]);
  expect(await harness.renderColors(...materials)).toEqual([RED, GREEN]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("a disposed material of a loaded level stays out of a plain prewarm until it is drawn", async () => {
  const { harness, runtime, server, defineMaterials } = await openFixture();
  const [disposed, kept] = defineMaterials(createImageFamily(), "ff0000", "00ff00");
  defineLevel(disposed, kept);
  disposed.dispose();
  await runtime.prewarm();
  expect(server.requests).toEqual(["00ff00"]);
  harness.pass.draw(disposed);
  await runtime.prewarm();
  expect(await harness.renderColors(disposed, kept)).toEqual([RED, GREEN]);
});

test("what another level lists or a clone needs survives, in an array of its own size", async () => {
  const { harness, runtime, server, defineMaterials } = await openFixture();
  const [sharedFamily, clonedFamily, ownFamily] = [0, 1, 2].map(() => createImageFamily());
  const [own] = defineMaterials(ownFamily, "000001");
  const [unshared, shared, next] = defineMaterials(sharedFamily, "000002", "ff0000", "00ff00");
  const [original] = defineMaterials(clonedFamily, "0000ff");
  const [first, second] = [defineLevel(own, unshared, original, shared), defineLevel(shared, next)];
  const clone = original.clone();
  await runtime.prewarm({ scenes: [first, second], materials: [clone] });
  await waitForTextures(harness, ["8x8x5"]);

  first.dispose();
  expect(await waitForTextures(harness, ["8x8x3"], shared, next, clone)).toEqual([
    RED,
    GREEN,
    BLUE,
  ]);
  expect(getCachedShaders(runtime).sort()).toEqual(
    [sharedFamily, clonedFamily].map(({ record }) => record.name).sort(),
  );
  expect([server.requests.length, runtime.stats.fallbackDraws]).toEqual([5, 0]);
  clone.dispose();
  second.dispose();
  await waitForTextures(harness, []);
  expect(getCachedShaders(runtime)).toEqual([]);
});

test("a shader's pipelines stay for a level that no prewarm has loaded yet", async () => {
  const { harness, runtime, defineMaterials } = await openFixture();
  const materials = defineMaterials(createImageFamily(), "ff0000", "00ff00");
  const [first, second] = materials.map((material) => defineLevel(material));
  await runtime.prewarm({ scenes: [first] });
  const { pipelines } = runtime.stats;
  first.dispose();
  await runtime.prewarm({ scenes: [second] });
  expect(runtime.stats.pipelines).toBe(pipelines);
  expect(await waitForTextures(harness, ["8x8x1"], materials[1])).toEqual([GREEN]);
  second.dispose();
  await waitForTextures(harness, []);
  expect(getCachedShaders(runtime)).toEqual([]);
});

test("a renderer that culls at random draws each material's color or its fallback", async () => {
  const { harness, runtime, defineMaterials } = await openFixture();
  const families = [createImageFamily(), createImageFamily()];
  const colors = [RED, GREEN, BLUE, WHITE];
  const materials = ["ff0000", "00ff00", "0000ff", "ffffff"].flatMap((name, index) =>
    defineMaterials(families[index % 2], name),
  );
  const levels = [defineLevel(...materials.slice(0, 3)), defineLevel(...materials.slice(2))];
  const operation = fc.record({
    name: fc.constantFrom("dispose", "dispose", "prewarm", "none"),
    level: fc.constantFrom(...levels),
    visible: fc.subarray([...materials, materials[0].clone()], { minLength: 1, maxLength: 2 }),
  });
  await runtime.prewarm();
  const [fallbackColor] = await harness.renderColors(createImageFamily().material());
  for (const { name, level, visible } of await fc.sample(operation, { seed: 1, numRuns: 60 })) {
    if (name === "dispose") level.dispose();
    if (name === "prewarm") await runtime.prewarm({ scenes: [level] });
    const loaded = name === "prewarm" ? level.uses.flat() : [];
    const drawnColors = await harness.renderColors(...visible);
    visible.forEach((material, index) => {
      const expected = colors[Math.max(materials.indexOf(material), 0)];
      const allowedColors = loaded.includes(material) ? [expected] : [expected, fallbackColor];
      expect(allowedColors).toContainEqual(drawnColors[index]);
    });
  }
  await vi.waitFor(
    async () => expect(await harness.renderColors(...materials)).toEqual(colors),
    20_000,
  );
});

test("compaction keeps the mip levels and the layer order of an array slot", async () => {
  const { harness, runtime, server, defineMaterials } = await openFixture();
  const header = 'texture stack: array(data) = "white"; param layer: i32 = 0';
  const color = "tex_stack_lod(in.uv, 2, u32(params.layer)).rgb";
  const family = compileFamily(createUnlitShader(header, color));
  const stack = ["00ff00", "0000ff"].map(server.getUrl);
  const materials = [0, 1].map((layer) => family.material({ stack, layer }));
  const level = defineLevel(...defineMaterials(createImageFamily(), "ff0000"));
  await runtime.prewarm({ scenes: [level], materials });
  level.dispose();
  expect(await waitForTextures(harness, ["8x8x2"], ...materials)).toEqual([GREEN, BLUE]);
});

test.each([
  ["the level", (level) => level.dispose()],
  ["each material", ({ uses }) => uses.map(([material]) => material.dispose())],
])("`white` leaves a level's array after disposing %s", async (_, unload) => {
  const { harness, runtime, defineMaterials } = await openFixture();
  const family = createImageFamily();
  const level = defineLevel(...defineMaterials(family, "ff0000", "00ff00"));
  const player = family.material();
  await runtime.prewarm({ scenes: [level], materials: [player] });
  await waitForTextures(harness, ["8x8x3"], player);
  unload(level);
  expect(await waitForTextures(harness, ["1x1x1"], player)).toEqual([WHITE]);
  expect(runtime.stats.fallbackDraws).toBe(0);
});

test("a material that a custom renderer still draws survives, until a revision without it", async () => {
  const { harness, runtime, server, defineMaterials } = await openFixture();
  const [live, removed] = defineMaterials(createImageFamily(), "ff0000", "00ff00");
  const level = defineLevel(live, removed);
  await runtime.prewarm();
  await harness.renderFrame([live, removed]);
  level.dispose();
  expect(await waitForTextures(harness, ["8x8x1"], live)).toEqual([RED]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  expect(server.requests).toHaveLength(2);
  runtime.invalidate();
  await waitForTextures(harness, []);
});

test("a material in a pass's `listMaterials` survives without being drawn", async () => {
  const { harness, runtime, defineMaterials } = await openFixture();
  const [culled, removed] = defineMaterials(createImageFamily(), "ff0000", "00ff00");
  const targets = [{ format: "rgba8unorm" }];
  const pass = runtime.addPass({ ...harness.group0, targets, listMaterials: () => [culled] });
  const level = defineLevel(culled, removed);
  await runtime.prewarm();
  pass.draw(removed);
  level.dispose();
  expect([culled, removed].map(runtime.paramAllocator.has)).toEqual([true, false]);
});

test.each(["planning", "a fetch"])("a level disposed during %s leaves nothing", async (stage) => {
  const { harness, runtime, server, defineMaterials } = await openFixture();
  const level = defineLevel(...defineMaterials(createImageFamily(), "ff0000", "00ff00"));
  const held = server.holdResponse("00ff00");
  const prewarm = runtime.prewarm({ scenes: [level] });
  const response = stage === "planning" ? undefined : await held;
  level.dispose();
  await Promise.all([prewarm, response?.closed]);
  await waitForTextures(harness, []);
  const { paramAllocator } = runtime;
  expect([paramAllocator.blocks.size, getCachedShaders(runtime), harness.reports]).toEqual([
    0,
    [],
    [],
  ]);
});

test("a hot update does not load a disposed level, which later draws the new version", async () => {
  const { harness, runtime, server } = await openFixture();
  const family = hot.defineFamily("shader", createImageFamily().record, textureSupport);
  const defineMaterial = (key, name) =>
    hot.defineMaterial(key, family, { name, values: { image: server.getUrl(name) } });
  const first = defineMaterial("first", "ff0000");
  const level = hot.defineScene("level", { name: "level", uses: [[first]] });
  await runtime.prewarm();
  level.dispose();

  hot.defineFamily("shader", createImageFamily().record, textureSupport);
  defineMaterial("first", "00ff00");
  const second = defineMaterial("second", "0000ff");
  hot.defineScene("level", { name: "level", uses: [[first], [second]] });
  await hot.reloaded();
  await runtime.prewarm();
  expect([server.requests, getCachedShaders(runtime)]).toEqual([["ff0000"], []]);
  await runtime.prewarm({ scenes: [level] });
  expect(await harness.renderColors(first, second)).toEqual([GREEN, BLUE]);
});

test("a derived material's URL is freed by garbage collection, or with its base", async () => {
  const { harness, server } = await openFixture();
  const base = createImageFamily('drawTexture image: data = "white"').material();
  const derive = (name) => base.withDrawTextures({ image: server.getUrl(name) });
  const kept = derive("ff0000");
  await harness.prewarm(kept, derive("00ff00"), derive("0000ff"));
  // Looked up for each frame and never stored.
  for (let frame = 0; frame < 3; frame++) {
    expect(await harness.renderColors(derive("00ff00"))).toEqual([GREEN]);
    await collectGarbage();
  }
  await waitForTextures(harness, ["1x1x1", "8x8x1", "8x8x1"]);
  expect(derive("ff0000")).toBe(kept);
  base.dispose();
  await waitForTextures(harness, []);
});

async function servePack() {
  const materialFile = (image) => ({ shader: "wall.shader.wgsl", params: { image } });
  const header = 'texture image: data = "white"; param gain: f32 = 1';
  const directory = createTestDirectory({
    "wall.shader.wgsl": createUnlitShader(header, "tex_image(in.uv).rgb * params.gain"),
    "red.png": await createSolidImage("#f00"),
    "blue.png": await createSolidImage("#00f"),
    "red.material.json": materialFile("red.png"),
    "blue.material.json": materialFile("blue.png"),
    "one.scene.json": { materials: ["red.material.json", "blue.material.json"] },
    "two.scene.json": { materials: ["blue.material.json"] },
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.root);
  const { url } = await serveDirectory(directory.root);
  return (scene: string) => loadPack(`${url}/shader-pack/prewarm/${scene}.json`);
}

test("a disposed pack loads again with the file's values, and spares other packs", async () => {
  const { harness, runtime } = await openFixture();
  const load = await servePack();
  const [one, two, twoAgain] = await Promise.all(["one", "two", "two"].map(load));
  const blue = two.material("blue.material.json");
  one.material("red.material.json").set({ gain: 0 });
  await runtime.prewarm();
  one.dispose();
  twoAgain.dispose();
  twoAgain.dispose();
  expect(await waitForTextures(harness, ["8x8x1"], blue)).toEqual([BLUE]);

  const reloaded = await load("one");
  one.dispose();
  await runtime.prewarm();
  expect(reloaded.material("blue.material.json")).toBe(blue);
  expect(await harness.renderColors(reloaded.material("red.material.json"))).toEqual([RED]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("after 100 cycles, GPU objects and the heap are as after the first", async () => {
  await openLevels();
  const load = await servePack();
  // The harness would retain the arguments of every call.
  const device = await requestDevice();
  const liveObjects = new Set<WeakRef<object>>();
  const trackObject = (object) => liveObjects.add(new WeakRef(object)) && object;
  for (const name in device) {
    if (!name.startsWith("create")) continue;
    const create = device[name].bind(device);
    device[name] = (...args) => {
      const result = create(...args);
      return result.then?.(trackObject) ?? trackObject(result);
    };
  }
  const runtime = createRuntime(device);
  const { UNIFORM, STORAGE } = GPUBufferUsage;
  const buffers = [UNIFORM, STORAGE].map((usage) => device.createBuffer({ size: 256, usage }));
  const targets = [{ format: "rgba8unorm" }];
  const pass = runtime.addPass({ ...createGroup0(runtime, ...buffers), targets });
  async function runCycle() {
    const pack = await load("one");
    trackObject(pack.family("wall.shader.wgsl"));
    await runtime.prewarm();
    for (const [material] of trackObject(pack.scene).uses) pass.draw(trackObject(material));
    pack.dispose();
    for (let frame = 0; frame < 2; frame++) runtime.update();
  }
  async function measureAfterCycles(cycleCount: number) {
    for (let cycle = 0; cycle < cycleCount; cycle++) await runCycle();
    await collectGarbage();
    for (const reference of liveObjects) if (!reference.deref()) liveObjects.delete(reference);
    const objects = Array.from(liveObjects, (reference) => reference.deref().constructor.name);
    await collectGarbage();
    const { paramsBytes } = runtime.stats;
    return { objects: objects.sort(), paramsBytes, heap: getHeapStatistics().used_heap_size };
  }
  const first = await measureAfterCycles(1);
  // The early cycles also compile JavaScript, so the heap is compared over the second half.
  const middle = await measureAfterCycles(49);
  const last = await measureAfterCycles(50);
  runtime.dispose();
  device.destroy();
  expect(first.objects).not.toContain("GPUTexture");
  expect(first.objects).not.toContain("MaterialState");
  expect({ ...last, heap: 0 }).toEqual({ ...first, heap: 0 });
  expect(last.heap - middle.heap).toBeLessThan(50 * 16_000);
}, 180_000);
