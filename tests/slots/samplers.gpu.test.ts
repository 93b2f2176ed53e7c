import { expect, test } from "vitest";
import { compileMaterial, stockFamily } from "../../compiler/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { registry } from "../../runtime/registry.ts";
import { openHarness } from "../runtime/support/node.ts";
import { BLACK, BLUE, GREEN, RED, WHITE } from "../support/color.ts";
import { compileFamily, defineFamilyFromRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { createFileMaterial, createTexels, expectColors } from "./support.ts";

const STRIPES = createTexels([4], [RED, GREEN, BLUE, WHITE]);
const RED_TO_BLUE = createTexels([2], [RED, BLUE]);
const UV = "param uv: vec2f = (0, 0)";

const createFamily = (header, color, name?) =>
  compileFamily(createUnlitShader(`${UV}; ${header}`, color), name);

test("plain, array and draw slots each have their own wrap mode and filter", async () => {
  const harness = await openHarness();
  const family = createFamily(
    `param slot: i32 = 0; texture a: data = "white"; texture b: data = "white" clamp;
    texture c: array(data) = "white" mirror; drawTexture d: data = "white" nearest clamp`,
    `array(tex_a(params.uv), tex_b_lod(params.uv, 0), tex_c(params.uv, 1),
      tex_d_grad(params.uv, vec2f(), vec2f()))[params.slot].rgb`,
  );
  await harness.prewarm(family);
  const renderSlots = (u) =>
    harness.renderColors(
      ...[0, 1, 2, 3].map((slot) =>
        family
          .material({ slot, uv: [u, 0.5], a: STRIPES, b: STRIPES, c: [STRIPES, STRIPES] })
          .withDrawTextures({ d: STRIPES }),
      ),
    );
  expect(await renderSlots(1.375)).toEqual([GREEN, WHITE, BLUE, WHITE]);
  const blend = [64, 191, 0];
  expectColors(await renderSlots(0.3125), [blend, blend, blend, GREEN]);
});

test.for([256, 100])("no mip level of a clamped ramp of %i texels wraps", async (width) => {
  const harness = await openHarness();
  const family = createFamily(
    'param lod: f32 = 0; texture ramp: color = "white" clamp',
    "tex_ramp_lod(params.uv, params.lod).rgb",
  );
  await harness.prewarm(family);
  const colors = Array.from({ length: width }, (_, x) => (x < width / 2 ? RED : BLUE));
  const ramp = createTexels([width], colors);
  // The last level is a single texel.
  const lods = Array.from({ length: Math.floor(Math.log2(width)) }, (_, lod) => lod);
  for (const [u, expected] of [
    [0, RED],
    [1, BLUE],
  ]) {
    const materials = lods.map((lod) => family.material({ ramp, lod, uv: [u, 0.5] }));
    expect(await harness.renderColors(...materials)).toEqual(lods.map(() => expected));
  }
});

test("a clamped layer keeps its edges when it is resized to its array", async () => {
  const harness = await openHarness();
  const family = createFamily('texture a: array(data) = "white" clamp', "tex_a(params.uv, 1).rgb");
  await harness.prewarm(family);
  const a = [createTexels([8], new Array(8).fill(BLACK)), RED_TO_BLUE];
  const materials = [0, 1].map((u) => family.material({ a, uv: [u, 0.5] }));
  expect(await harness.renderColors(...materials)).toEqual([RED, BLUE]);
});

test.for([
  ["one slot", 'texture a: data = "white"'],
  ["options in its header", 'texture b: data = "white" mirror; texture a: data = "white"'],
])("overrides of a shader with %s need no pipeline, and equal ones batch", async ([_, header]) => {
  const harness = await openHarness();
  const family = createFamily(header, "tex_a(params.uv).rgb");
  await harness.prewarm(family);
  const values = { a: createTexels([2, 2], [RED, GREEN, BLUE, WHITE]), uv: [1.25, 1.25] };
  const materials = [
    {},
    { wrapU: "clamp" },
    { wrap: "clamp", wrapU: "repeat" },
    { wrapV: "clamp" },
  ].map((a) => createFileMaterial(family, { samplers: { a } }, values));
  expect(await harness.renderColors(...materials)).toEqual([RED, GREEN, BLUE, BLUE]);
  const draws = materials.map((material) => harness.pass.draw(material));
  expect(new Set(draws.map(({ pipeline }) => pipeline)).size).toBe(1);
  expect(harness.runtime.stats.createdAfterLoad).toBe(0);
  const twin = createFileMaterial(family, { samplers: { a: { wrapU: "clamp" } } }, values);
  expect(harness.pass.draw(twin).bindGroup).toBe(draws[1].bindGroup);
  expect(draws[2].bindGroup).not.toBe(draws[1].bindGroup);
});

const twoSlotFamily = createFamily(
  'texture a: data = "white"; texture b: data = "white"',
  "vec3f(tex_a(params.uv).r, 0, tex_b(params.uv).r)",
  "two slots",
);
const TWO_SLOT_VALUES = { a: RED_TO_BLUE, b: RED_TO_BLUE, uv: [1.25, 0.5] };
const CLAMP = { wrap: "clamp" };

test("without options in the header, only differing samplers need a second pipeline", async () => {
  const harness = await openHarness();
  const materials = [{}, { a: CLAMP, b: CLAMP }, { a: CLAMP }, { b: CLAMP }].map((samplers) =>
    createFileMaterial(twoSlotFamily, { samplers }, TWO_SLOT_VALUES),
  );
  await harness.prewarm(...materials);
  expect(await harness.renderColors(...materials)).toEqual([[255, 0, 255], BLACK, BLUE, RED]);
  const pipelines = materials.map((material) => harness.pass.draw(material).pipeline);
  expect(pipelines.map((pipeline) => pipelines.indexOf(pipeline))).toEqual([0, 0, 2, 2]);
});

test("a hot update of `samplers` applies without a fallback frame", async () => {
  const harness = await openHarness();
  const saveFile = (samplers) =>
    hot.defineMaterial(
      "sampled",
      twoSlotFamily,
      createFileMaterial(twoSlotFamily, { samplers }).record,
    );
  const material = saveFile({});
  registry.imported.materials.delete(material);
  material.set(TWO_SLOT_VALUES);
  await harness.prewarm(material);
  saveFile({ a: CLAMP });
  await hot.reloaded();
  expect(await harness.renderColors(material)).toEqual([BLUE]);
  expect(harness.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("`anisotropy` reaches the sampler, and `nearest` drops an inherited value", async () => {
  const harness = await openHarness();
  const family = createFamily(
    'texture a: data = "white" anisotropy(16)',
    // The footprint is one texel wide and 8 high: isotropic filtering reads the 1x1 level.
    "tex_a_grad(vec2f(0.0625, 0.5), vec2f(0.125, 0), vec2f(0, 1)).rgb",
  );
  await harness.prewarm(family);
  const a = createTexels(
    [8, 8],
    Array.from({ length: 64 }, (_, index) => (index % 2 ? BLACK : WHITE)),
  );
  const materials = [{}, { anisotropy: 1 }, { filter: "nearest" }].map((options) =>
    createFileMaterial(family, { samplers: { a: options } }, { a }),
  );
  const gray = [128, 128, 128];
  expectColors(await harness.renderColors(...materials), [WHITE, gray, gray]);
});

test("a stock material overrides the sampler of a map", async () => {
  const harness = await openHarness();
  const materials = [{}, { baseColorTexture: { wrapU: "clamp" } }].map((samplers) => {
    const keys = { shading: "unlit", baseColor: "#fff", baseColorTexture: "white", samplers };
    const text = JSON.stringify({ ...keys, uvScale: [0, 0], uvOffset: [1.25, 0.5] });
    const { shader, record } = compileMaterial(text, { family: () => undefined }).material;
    const material = defineMaterial(defineFamilyFromRecord(stockFamily(shader).record), record);
    registry.imported.materials.delete(material);
    material.set({ baseColorTexture: RED_TO_BLUE });
    return material;
  });
  await harness.prewarm(...materials);
  expect(await harness.renderColors(...materials)).toEqual([RED, BLUE]);
});

test("a host with 15 samplers draws shared samplers, and gets a report for more", async () => {
  const { device, runtime, pass, reports, getReportSummaries, prewarm } = await openHarness();
  pass.dispose();
  const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  const bindings = Array.from({ length: 15 }, (_, index) => 40 + index);
  const layout = device.createBindGroupLayout({
    entries: [
      { binding: 0, visibility, buffer: {} },
      { binding: 1, visibility, buffer: { type: "read-only-storage" } },
      ...bindings.map((binding) => ({ binding, visibility, sampler: {} })),
    ],
  });
  const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE;
  const buffer = device.createBuffer({ size: 1024, usage });
  const group = device.createBindGroup({
    layout,
    entries: [
      ...[0, 1].map((binding) => ({ binding, resource: { buffer } })),
      ...bindings.map((binding) => ({ binding, resource: device.createSampler() })),
    ],
  });
  const fullPass = runtime.addPass({
    layout,
    bindGroup: () => group,
    targets: [{ format: "rgba8unorm" }],
  });
  const families = [
    twoSlotFamily,
    createFamily('texture a: data = "white" clamp', "tex_a(in.uv).rgb"),
    createFamily(
      'texture a: data = "white" clamp; texture b: data = "white"',
      "tex_a(in.uv).rgb",
      "ramp",
    ),
  ];
  await prewarm(...families);
  runtime.update();
  expect(families.map(({ defaults }) => fullPass.draw(defaults).isStandIn)).toEqual([
    false,
    false,
    true,
  ]);
  expect(getReportSummaries()).toEqual(["render.shader.fallback ramp"]);
  expect(reports[0].message).toMatch(/samplers \(17\)/);
});
