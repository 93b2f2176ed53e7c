import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { createBaker } from "../../adapters/hd/index.ts";
import { plane } from "../../renderer/index.ts";
import { createInvalidRecord } from "../support/records.ts";
import { createPostShader } from "../support/shaders.ts";
import { uploadTexture } from "../support/uploads.ts";
import { createTestHost, getMismatchRatio } from "./host.ts";
import { createShaderSource, createTestFamily, SIZE } from "./shaders.ts";

const createCloseToMatchers = (...values) => values.map((value) => expect.closeTo(value, 2));

const GAUGE = createShaderSource(
  "param level: f32 = 0.25; param stripes: f32 = 0",
  "s.baseColor = vec3f(params.level, params.stripes * in.uv.x, 0);",
);

async function createTestBaker(source, options = {}) {
  // The plane exceeds the viewport, which excludes the edge texels where a repeat sampler wraps.
  const host = await createTestHost(plane({ width: 2.4, height: 2.4 }));
  const bakes = [];
  const onBake = (_, maps) => bakes.push({ maps, time: performance.now() });
  const baker = createBaker(host.runtime, { size: SIZE, interval: 0, onBake, ...options });
  const material = createTestFamily(source).material();
  await host.runtime.prewarm({ materials: [material] });
  return { ...host, baker, bakes, material };
}

test("a shader that samples the baked maps matches the original shader", async () => {
  const { baker, material, renderStandard, runtime, reports } = await createTestBaker(
    createShaderSource(
      'texture grain: data = "builtin:noise"',
      `s.baseColor = vec3f(in.uv, tex_grain_lod(in.uv * 0.1, 3).r);
      s.roughness = 0.4 + 0.5 * in.uv.y; s.metallic = in.uv.x; s.ao = 0.5; s.specular = 0.9;
      s.normal = vec3f(in.uv - 0.5, 1);
      s.emission = vec3f(0, 0, 1 + in.uv.x);`,
    ),
  );
  const maps = await baker.bake(material);
  const slots = Object.entries(maps).map(([name, { texture }]) => [`${name}Map`, texture]);
  const reader = createTestFamily(
    createShaderSource(
      slots.map(([name]) => `texture ${name}: data = "white"`).join(";"),
      `let orm = tex_ormMap(in.uv);
      s.baseColor = tex_baseColorMap(in.uv).rgb;
      s.ao = orm.r; s.roughness = orm.g; s.metallic = orm.b; s.specular = orm.a;
      s.normal = unpack_normal(tex_normalMap(in.uv));
      s.emission = tex_emissionMap(in.uv).rgb;`,
    ),
  ).material(Object.fromEntries(slots));
  const [baked, raster] = [
    await renderStandard([{ material: reader }]),
    await renderStandard([{ material }]),
  ];
  expect(getMismatchRatio(baked, raster)).toBe(0);
  expect(maps.baseColor.texture.mipLevelCount).toBe(7);
  expect(runtime.stats.createdAfterLoad).toBe(0);
  expect(reports).toEqual([]);
});

test("a constant map is a factor, and has a texture only while it varies", async () => {
  const { baker, material, readPixels, runtime } = await createTestBaker(GAUGE);
  expect(await baker.bake(material)).toEqual({
    baseColor: { factor: [0.25, 0, 0, 1] },
    orm: { factor: [1, 0.5, 0, 0.5] },
    normal: { factor: [0.5, 0.5, 1, 1] },
    emission: { factor: [0, 0, 0, 1] },
  });
  material.set({ stripes: 1 });
  const { texture } = (await baker.bake(material)).baseColor;
  material.set({ stripes: 0.5 });
  expect((await baker.bake(material)).baseColor.texture).toBe(texture);
  expect((await readPixels(texture))[SIZE - 1]).toEqual(createCloseToMatchers(0.25, 0.496, 0, 1));

  const destroy = vi.spyOn(texture, "destroy");
  material.set({ stripes: 0 });
  expect((await baker.bake(material)).baseColor).toEqual({ factor: [0.25, 0, 0, 1] });
  runtime.update();
  expect(destroy).toHaveBeenCalled();
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("a changing param bakes at most every 250 ms, and its last value is baked", async () => {
  const { baker, bakes, material } = await createTestBaker(GAUGE, { interval: undefined });
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  await baker.bake(material);
  const startTime = performance.now();
  // The param changes every 25 ms until 800 ms. The clock stops while the device runs a due bake.
  for (let step = 1; step <= 40; step++) {
    if (step <= 32) material.set({ level: step / 32 });
    await vi.advanceTimersByTimeAsync(25);
    while (bakes.length <= Math.floor(step / 10)) await setImmediate();
  }
  expect(bakes.map(({ time }) => time - startTime)).toEqual([0, 250, 500, 750, 1000]);
  expect(bakes.at(-1).maps.baseColor.factor[0]).toBe(1);
});

test("a texture change triggers a rebake, including for a withDrawTextures() material", async () => {
  const header = 'texture face: data = "white"; drawTexture wear: data = "white"';
  const source = createShaderSource(
    header,
    "s.baseColor = tex_face(in.uv).rgb * tex_wear(in.uv).rgb;",
  );
  const { baker, material, device } = await createTestBaker(source);
  const derivedMaterial = material.withDrawTextures({
    wear: uploadTexture(device, 1, [0, 255, 255, 255]),
  });
  expect((await baker.bake(derivedMaterial)).baseColor.factor).toEqual(
    createCloseToMatchers(0, 1, 1, 1),
  );
  material.set({ face: uploadTexture(device, 1, [255, 0, 255, 255]) });
  expect((await baker.bake(derivedMaterial)).baseColor.factor).toEqual(
    createCloseToMatchers(0, 0, 1, 1),
  );
});

test("inputs not derived from UVs are held constant and reported", async () => {
  const body = `s.baseColor = vec3f(in.time + fwidth(in.uv.x), in.instanceRandom, in.viewDir.z) * in.color.rgb;
    s.emission = vec3f(in.worldDdx.x * 1024, in.worldPos.xy - in.uv);`;
  const { baker, material, reports } = await createTestBaker(createShaderSource("", body), {
    size: 5,
  });
  const { baseColor, emission } = await baker.bake(material);
  expect([baseColor.factor, emission.factor]).toEqual([
    createCloseToMatchers(0, 0.5, 1, 1),
    createCloseToMatchers(1, 0, 0, 1),
  ]);
  const message = expect.stringContaining("color, instanceRandom, time, viewDir, worldPos");
  expect(reports).toEqual([{ code: "render.hd.user-rt-static", subject: "test", message }]);
});

test("a hot reload triggers a rebake, and a failed pipeline bakes the fallback surface", async () => {
  const { baker, material, reports } = await createTestBaker(GAUGE);
  await baker.bake(material);
  const family = Object.assign(material.family, {
    record: createInvalidRecord(material.family.record),
  });
  material.setRecords(family, material.record, material.meshes);
  expect((await baker.bake(material)).baseColor.factor).toEqual([0.5, 0.5, 0.5, 1]);
  expect(reports.map(({ code }) => code)).toContain("render.shader.fallback");
});

test("disposing a material frees its maps and cancels its bakes", async () => {
  const { baker, bakes, material, runtime } = await createTestBaker(GAUGE);
  material.set({ stripes: 1 });
  const destroy = vi.spyOn((await baker.bake(material)).baseColor.texture, "destroy");
  material.set({ level: 1 });
  const canceledBake = baker.bake(material);
  material.dispose();
  await expect(canceledBake).rejects.toThrow("released");
  runtime.update();
  expect(destroy).toHaveBeenCalled();
  expect(bakes).toHaveLength(1);
});

test("bake() rejects for a screen effect, and after the baker is disposed", async () => {
  const { baker, material } = await createTestBaker(GAUGE);
  const effect = createTestFamily(createPostShader("in.color"));
  await expect(baker.bake(effect.material())).rejects.toThrow("no surface to bake");
  baker.dispose();
  await expect(baker.bake(material)).rejects.toThrow("has been disposed");
});

test("a size that is not an integer within the device limits is rejected", async () => {
  const { runtime } = await createTestHost(plane());
  for (const size of [0, 2.5, 5793, 1e6])
    expect(() => createBaker(runtime, { size })).toThrow(RangeError);
});
