import { expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import { emitter, localLights, particles, pointLight, shadows } from "../../renderer/index.ts";
import { defineMaterial, particlesMesh } from "../../runtime/internal.ts";
import { readFixture } from "../effects/effects.ts";
import { createFamily, createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, getWorldPosition, NO_LIGHT, SIZE } from "../renderer/test-view.ts";
import { compileAndValidate } from "../support/compile.ts";
import { recordCalls } from "../support/gpu.ts";
import { compileFamily } from "../support/records.ts";
import { createSurfaceShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";

const createSpriteMaterial = (header, body, extra = "") =>
  defineMaterial(createFamily(header, body, extra), { name: "sprite" }, [particlesMesh]);
const createAdditiveMaterial = (expression, ...header) =>
  createSpriteMaterial(["model: unlit", "blend: add", ...header], `s.emission = ${expression};`);
const createParticleView = (nodes, options = {}) =>
  createTestView(nodes, { ...options, use: [particles(), ...(options.use ?? [])] });

/** Options for one stationary sprite that fills the view. */
const SINGLE_SPRITE = {
  start: 0,
  bursts: [{ count: 1 }],
  velocity: [0, 0, 0],
  size: 2,
  opacity: 1,
};
const PIXEL_SIZE = 2 / SIZE;

/** Returns the world position of each pixel whose red channel is above 0. */
const getLitPositions = (getPixel) =>
  getPixel
    .all()
    .flatMap(([red], index) => (red > 0 ? [getWorldPosition(index % SIZE, index >> 5)] : []));
const getDiscCoverage = (column, row) =>
  Math.max(1 - Math.hypot(...getWorldPosition(column, row)) ** 2, 0) ** 2;

test("a shader receives the quad's UV, the age and the curve values", async () => {
  const material = createAdditiveMaterial(
    "select(vec3f(in.uv, in.particleAge), in.color.rgb * in.particleColor.a + in.normal * instance.lift, instance.lift > 0)",
    "instance lift: f32 = 0",
  );
  const color = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const node = emitter({
    ...SINGLE_SPRITE,
    material,
    lifetime: 4,
    color,
    opacity: [1, 0],
    size: [2, 2, 2, 0],
  });
  const { hdr, runtime } = await createParticleView([node]);
  expectNear((await hdr(1))(3, 20), [3.5 / SIZE, 20.5 / SIZE, 0.25]);
  node.set({ lift: 2 }).setTint([1, 0.5, 1]);
  expectNear((await hdr(1))(), [0.375, 0.1875, 2]);
  // At this age the size is a quarter of the way from the last key to the previous key.
  expect(getLitPositions(await hdr(4 - 4 / 12).then(swapRedBlue))).toHaveLength((SIZE / 4) ** 2);
  expect(getLitPositions(await hdr(4).then(swapRedBlue))).toEqual([]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

/** Returns the image with its red and blue channels swapped. */
const swapRedBlue = (getPixel) => ({
  all: () => getPixel.all().map((pixel) => pixel.toReversed()),
});

test("particleRandom is unique per sprite and constant over its quad and its lifetime", async () => {
  const material = createAdditiveMaterial("vec3f(hash11(in.particleRandom), in.particleRandom, 0)");
  const getDistinctColors = async (frame) => new Set((await frame).all().map(String));
  const { hdr } = await createParticleView([
    emitter({ ...SINGLE_SPRITE, material, bursts: [{ count: 1 }, { count: 1, time: 1 }] }),
  ]);
  const first = await getDistinctColors(hdr(0.1));
  expect(first.size).toBe(1);
  expect(await getDistinctColors(hdr(0.9))).toEqual(first);
  expect(await getDistinctColors(hdr(1.5))).not.toEqual(first);
});

test("a sprite follows the equations of motion, also when the time wraps", async () => {
  const flight = { velocity: [0.5, 1, 0], gravity: [0, -3, 0], size: PIXEL_SIZE, lifetime: 2 };
  const node = emitter({
    ...SINGLE_SPRITE,
    ...flight,
    start: 4095.5,
    position: [...getWorldPosition(8, 8), 0],
    material: createAdditiveMaterial("vec3f(1)"),
  });
  const { hdr } = await createParticleView([node]);
  expect(getLitPositions(await hdr(4095))).toEqual([]);
  expect(getLitPositions(await hdr(4096.5))).toEqual([getWorldPosition(16, 16)]);
});

test("sprites ignore emitter movement in world space, and follow it in local space", async () => {
  const material = createAdditiveMaterial("vec3f(1)");
  const small = { ...SINGLE_SPRITE, material, size: PIXEL_SIZE, lifetime: 9 };
  const world = emitter({
    ...small,
    rate: 1,
    bursts: [],
    position: [...getWorldPosition(4, 4), 0],
  });
  const local = emitter({ ...small, space: "local", position: [...getWorldPosition(4, 20), 0] });
  const { hdr } = await createParticleView([world, local]);
  await hdr(0);
  // The emitter leaves the view, and the sprites of one long frame spawn along its path.
  world.setPosition(...getWorldPosition(4 + 20 * 3, 4), 0);
  local.setPosition(...getWorldPosition(9, 20), 0);
  expect(getLitPositions(await hdr(3))).toEqual([
    getWorldPosition(4, 4),
    getWorldPosition(24, 4),
    getWorldPosition(9, 20),
  ]);
});

test("rate, bursts and lifetime determine the live sprite count", async () => {
  const material = createAdditiveMaterial("vec3f(1)");
  const node = emitter({
    ...SINGLE_SPRITE,
    material,
    rate: 10,
    lifetime: 2,
    bursts: [{ time: 1, count: 7 }],
  });
  const { hdr } = await createParticleView([node]);
  const countLiveSprites = async (time) => (await hdr(time))()[0];
  expect([
    await countLiveSprites(0.55),
    await countLiveSprites(1.05),
    await countLiveSprites(3.05),
  ]).toEqual([6, 18, 20]);
  node.burst(100);
  expect(await countLiveSprites(3.25)).toBe(120);
  node.rate = 0;
  expect([await countLiveSprites(4.25), await countLiveSprites(5.3)]).toEqual([110, 0]);
  node.rate = 4;
  expect(await countLiveSprites(1000)).toBe(8);
});

test("an emitter starts in its first frame, or at an earlier time that is rendered later", async () => {
  const node = emitter({
    ...SINGLE_SPRITE,
    start: undefined,
    material: createAdditiveMaterial("vec3f(in.particleAge + 1)"),
  });
  const { hdr } = await createParticleView([node]);
  const redValues = [];
  for (const time of [50, 50.5, 50.25, 0, 0.75]) redValues.push((await hdr(time))()[0]);
  expectNear(redValues, [1, 1.5, 1.25, 1, 1.75]);
});

test("an expired sprite does not reappear when the time wraps", async () => {
  const createSingleSpawnView = () =>
    createParticleView([emitter({ ...SINGLE_SPRITE, bursts: [], rate: 1e-4 })]);
  const [watched, late] = [await createSingleSpawnView(), await createSingleSpawnView()];
  expect((await watched.hdr(0.5))()[0]).toBeGreaterThan(0.5);
  for (const { hdr } of [watched, late]) expectNear((await hdr(4096.5))(), 0);
});

test("the same seed and time produce the same image for any sequence of frame times", async () => {
  const options = {
    start: 0,
    seed: 7,
    rate: 40,
    bursts: [{ time: 2.4, count: 9 }],
    spread: 70,
    speed: [0.2, 1],
    lifetime: [0.4, 1],
    area: [0.5, 0, 0],
    size: 0.3,
  };
  const renderSequence = async (times, extra = {}) => {
    const { hdr, view } = await createParticleView([emitter({ ...options, ...extra })]);
    for (const time of times) view.render(time);
    return (await hdr(3)).all();
  };
  const direct = await renderSequence([]);
  expect(direct.filter(([red]) => red > 0).length).toBeGreaterThan(100);
  expect(await renderSequence([0, 0.3, 1.1, 1.9, 2.5, 2.99, 7, 2])).toEqual(direct);
  expect(await renderSequence([], { seed: 8 })).not.toEqual(direct);
});

test("spread fills a cone around the velocity, which rotates with the emitter", async () => {
  const burst = {
    ...SINGLE_SPRITE,
    bursts: [{ count: 2000 }],
    velocity: [0, 0.9, 0],
    spread: 30,
    size: PIXEL_SIZE,
  };
  const node = emitter({
    ...burst,
    lifetime: 2,
    rotation: [0, 0, -Math.PI / 2],
    material: createAdditiveMaterial("vec3f(1)"),
  });
  const positions = getLitPositions(await (await createParticleView([node])).hdr(1));
  const degrees = positions.map(([x, y]) => (Math.atan2(y, x) * 180) / Math.PI);
  expectNear([Math.min(...degrees), Math.max(...degrees)], [-30, 30], 0.1);
  expect(Math.min(...positions.map(([x]) => x))).toBeGreaterThan(
    0.9 * Math.cos(Math.PI / 6) - PIXEL_SIZE,
  );
});

test("lit and stylized sprites receive sunlight and local lights", async () => {
  const lit = createSpriteMaterial(
    ["blend: blend"],
    "s.baseColor = vec3f(1); s.specular = 0; s.normal = vec3f(0, 1, 1);",
  );
  const stylized = createSpriteMaterial(
    ["model: stylized", "blend: blend"],
    "",
    `fn light(p: ShadePoint, l: Light) -> vec3f { return vec3f(f32(l.distance < 9)); }
     fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f { return p.normal * 0.25; }`,
  );
  const light = pointLight({ position: [0, 0, 2] });
  const node = emitter({ ...SINGLE_SPRITE, material: lit });
  const sun = { direction: [0, 1, 0], intensity: 1 };
  const { hdr, view } = await createParticleView([node], {
    ...NO_LIGHT,
    sun,
    use: [localLights()],
  });
  expectNear((await hdr(0.5))(), Math.SQRT1_2);
  view.root.add(light);
  node.material = stylized;
  expectNear((await hdr(0.5))(), [1, 1, 1.25]);
});

const createTranslucentMaterial = (color = "in.color.rgb") =>
  createSpriteMaterial(
    ["model: unlit", "blend: blend"],
    `s.baseColor = ${color}; s.opacity = 0.5;`,
  );

test("emitters and blended meshes draw from back to front, unless an emitter opts out", async () => {
  const material = createTranslucentMaterial();
  const createEmitter = (z, color, extra = {}) =>
    emitter({ ...SINGLE_SPRITE, material, color, position: [0, 0, z], ...extra });
  const panes = [-1, 1].map((z) => createQuad(material, { position: [0, 0, z], tint: [0, 0, 1] }));
  const { hdr, view } = await createParticleView([
    createEmitter(2, [1, 0, 0]),
    createEmitter(0, [0, 1, 0]),
    ...panes,
  ]);
  expectNear((await hdr(0.5))(), [1 / 2, 1 / 8, 1 / 4 + 1 / 16]);
  view.root.add(createEmitter(-2, [0, 0, 0], { sort: false }));
  expectNear((await hdr(0.5))(), [1 / 4, 1 / 16, 1 / 8 + 1 / 32]);
});

test.each([
  ["moving toward the camera", { velocity: [0, 0, 1] }, "older"],
  ["accelerating toward the camera", { velocity: [0, 0, -1], gravity: [0, 0, 4] }, "older"],
  [
    "rotated toward the camera in local space",
    { velocity: [0, 0, -1], space: "local", rotation: [0, 3.14, 0] },
    "older",
  ],
  ["moving away from the camera", { velocity: [0, 0, -1] }, "younger"],
  ["at equal depth", {}, "younger"],
  ["that are not sorted", { velocity: [0, 0, 1], sort: false }, "younger"],
])("of two sprites %s, the expected one is on top", async (_, options, top) => {
  const material = createTranslucentMaterial(
    "select(vec3f(0, 1, 0), vec3f(1, 0, 0), in.particleAge > 0.5)",
  );
  const bursts = [{ count: 1 }, { count: 1, time: 0.5 }];
  const { hdr } = await createParticleView([
    emitter({ ...SINGLE_SPRITE, material, bursts, ...options }),
  ]);
  expectNear((await hdr(0.75))(), top === "older" ? [0.5, 0.25, 0] : [0.25, 0.5, 0]);
});

test("sorted sprites stay in order when the ring buffer wraps and grows", async () => {
  const node = emitter({
    ...SINGLE_SPRITE,
    material: createTranslucentMaterial("vec3f(in.particleAge)"),
    bursts: [],
    rate: 4,
    velocity: [0, 0, 1],
  });
  const { hdr } = await createParticleView([node]);
  const compositeAges = (ages: number[]) =>
    ages.reduce((background, age) => (background + age) / 2, 0);
  const steady = [0.125, 0.375, 0.625, 0.875];
  for (const time of [1.125, 1.625, 2.125]) expectNear((await hdr(time))(), compositeAges(steady));
  node.burst(20);
  expectNear((await hdr(2.375))(), compositeAges([0, ...steady]));
});

test("emitters are occluded by opaque meshes, and cast no shadow", async () => {
  const material = createTranslucentMaterial();
  const near = emitter({ ...SINGLE_SPRITE, material, color: [1, 0, 0], position: [0, 0, 1] });
  const far = emitter({ ...SINGLE_SPRITE, material, color: [0, 1, 0] });
  const wall = createQuad(createUnlitMaterial("vec3f(0, 0, 1)"), { position: [1, 0, 0.5] });
  const { hdr, view } = await createParticleView([near, far, wall], {
    use: [shadows({ size: 16, cascades: 1 })],
  });
  const getPixel = await hdr(0.5);
  expectNear(getPixel(8), [0.5, 0.25, 0]);
  expectNear(getPixel(24), [0.5, 0, 0.5]);
  expect(view.stats).toEqual({ draws: 3, shadowDraws: 1 });
  near.visible = false;
  far.setPosition(50, 0, 0).remove();
  view.root.add(emitter({ ...SINGLE_SPRITE, position: [50, 0, 0] }));
  await hdr(0.5);
  expect(view.stats.draws).toBe(1);
});

test("an emitter without a material draws a soft disc, even if created after load", async () => {
  const { hdr, view, runtime } = await createParticleView([], { background: [0, 0, 0.5] });
  for (const blend of ["add", "blend"]) {
    const node = emitter({ ...SINGLE_SPRITE, color: [2, 0, 0], opacity: 0.5, blend });
    view.root.add(node);
    const coverage = getDiscCoverage(20, 12) * 0.5;
    expectNear((await hdr(0.5))(20, 12), [
      2 * coverage,
      0,
      blend === "add" ? 0.5 : 0.5 * (1 - coverage),
    ]);
    node.remove();
  }
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("the soft disc is the fallback while a shader compiles", async () => {
  const { hdr, view, runtime } = await createParticleView([]);
  view.root.add(emitter({ ...SINGLE_SPRITE, material: createAdditiveMaterial("vec3f(0, 3, 0)") }));
  expectNear((await hdr(0.5))(20, 12), getDiscCoverage(20, 12));
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 1, fallbackDraws: 1 });
  await runtime.prewarm();
  expectNear((await hdr(0.5))(20, 12), [0, 3, 0]);
});

test("a shader that cannot draw particles falls back to the disc, with one report", async () => {
  const { hdr, reports } = await createParticleView([
    emitter({ ...SINGLE_SPRITE, material: createUnlitMaterial("vec3f(0, 3, 0)") }),
  ]);
  await hdr(0.1);
  expectNear((await hdr(0.5))(20, 12), getDiscCoverage(20, 12));
  expect(reports).toMatchObject([
    { code: "render.shader.fallback", message: expect.stringContaining("it is not blended") },
  ]);
});

test("a frame uploads only the records of newly spawned sprites", async () => {
  const { view } = await createParticleView([
    emitter({ start: 0, rate: 1000, lifetime: 5, size: 0 }),
  ]);
  view.render(10);
  const { writeBuffer } = recordCalls(() => view.render(10.01), "GPUQueue.writeBuffer");
  const bytes = writeBuffer.map(([, , data, , size = data.length]) => size * 4);
  expect(bytes.reduce((sum, size) => sum + size)).toBeLessThan(1000);
});

test("invalid options are rejected with the option's name", async () => {
  expect(() => emitter({ lifetime: [2, 1] })).toThrow(/lifetime must be a finite number from 2/);
  expect(() => emitter({ rate: Number.NaN })).toThrow(/rate/);
  expect(() => emitter({ size: [1, 2, 3, 4, 5] })).toThrow(/size must have 1 to 4 keys, got 5/);
  expect(() => emitter({ blend: "alpha" })).toThrow(/blend must be "add" or "blend"/);
  expect(() => emitter({ gravity: 9.8 })).toThrow(/gravity must be an array of three numbers/);
  expect(() => emitter().burst(-1)).toThrow(/burst/);
  const { view } = await createTestView([]);
  expect(() => view.root.add(emitter())).toThrow(/add particles\(\)/);
});

test("only a shader that can draw particles has the main-particles variant", async () => {
  const hasParticleVariant = async (header, extra = "") =>
    (await compileAndValidate(createSurfaceShader("", header + extra))).variants.includes(
      "main-particles",
    );
  expect(await hasParticleVariant("//! blend: blend")).toBe(true);
  expect(await hasParticleVariant("//! blend: mask")).toBe(false);
  expect(await hasParticleVariant("//! blend: add\n//! reads: depth")).toBe(true);
  expect(await hasParticleVariant("//! blend: add\n//! billboard: on")).toBe(false);
});

test.each(["sparks", "smoke"])(
  "the fixture %s is within the web cost limits, and fades out at its edge",
  async (name) => {
    const source = readFixture(`particles/${name}`);
    expect(compileShader(source).diagnostics).toEqual([]);
    await compileAndValidate(source);
    const node = emitter({ ...SINGLE_SPRITE, material: compileFamily(source).material() });
    const getPixel = await (await createParticleView([node])).hdr(0.1);
    expect(getPixel()[0]).toBeGreaterThan(0.1);
    expect(getPixel(0, 0)).toEqual([0, 0, 0]);
  },
);
