import { expect, test, vi } from "vitest";
import { assemble, compileShader } from "../../compiler/index.ts";
import { shadowCaster } from "../../prelude/generated/chunks.ts";
import { defineFamily, defineMaterial } from "../../runtime/internal.ts";
import { BLACK, BLUE, GREEN, RED } from "../support/color.ts";
import { compileFamily, compileRecord, createInvalidRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import type { RuntimeHarness } from "./support/harness.ts";
import { collectGarbage, openHarness } from "./support/node.ts";

const TINTED = createUnlitShader(
  "param tint: color = (1, 0, 0); param gain: f32 = 1",
  "params.tint*params.gain",
);
const tinted = compileFamily(TINTED, "tinted");
const BLUE_FALLBACK = [0, 0, 1, 1, 0, 0, 0, 1, 0];
const DEPTH = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" };

const getCompileCalls = (harness: RuntimeHarness) =>
  harness.calls.filter(({ name }) => /Pipeline|ShaderModule/.test(name));

test("materials created after load draw immediately, reflect set(), and compile nothing", async () => {
  const harness = await openHarness();
  await harness.prewarm(tinted);
  harness.calls.length = 0;
  const [first, second] = [tinted.material(), tinted.material({ tint: "#00ff00" })];
  expect(await harness.renderColors(first, second)).toEqual([RED, GREEN]);
  first.set({ tint: [0, 0, 1], gain: 0.2 });
  expect(await harness.renderColors(first, second)).toEqual([[0, 0, 51], GREEN]);
  expect(getCompileCalls(harness)).toEqual([]);
  expect(harness.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  expect(harness.reports).toEqual([]);
});

test("the device receives exactly the WGSL that the compiler assembles, and no synchronous pipeline call", async () => {
  const harness = await openHarness();
  await harness.prewarm(tinted);
  const texts = harness.getCallArguments("createShaderModule").map(([{ code }]) => code);
  expect(texts).toContain(assemble(compileShader(TINTED).family, "main"));
  expect(harness.getCallArguments("createRenderPipeline")).toEqual([]);
});

test("a frame uploads only changed params, and an unchanged frame makes no device call", async () => {
  const harness = await openHarness();
  const materials = Array.from({ length: 100 }, () => tinted.material());
  await harness.prewarm(...materials);
  harness.runtime.update();
  const { revision } = harness.runtime;
  const draw = harness.pass.draw(materials[0]);
  harness.calls.length = 0;

  materials[3].set({ gain: 1 });
  harness.runtime.update();
  expect(harness.calls).toEqual([]);

  materials[3].set({ gain: 0.5 });
  materials[90].set({ gain: 0.25 });
  harness.runtime.update();
  expect(harness.calls.map(({ name, args }) => [name, args[4] * 4])).toEqual([
    ["writeBuffer", 16],
    ["writeBuffer", 16],
  ]);
  expect(harness.runtime.revision).toBe(revision);
  expect(harness.pass.draw(materials[0])).toBe(draw);
  expect(await harness.renderColors(materials[3], materials[90])).toEqual([
    [128, 0, 0],
    [64, 0, 0],
  ]);
});

test("the params buffer can grow in the middle of a frame", async () => {
  const harness = await openHarness();
  const early = tinted.material();
  await harness.prewarm(early);
  const { paramsBytes } = harness.runtime.stats;
  const extraMaterials = Array.from({ length: 1000 }, () => tinted.material({ tint: [0, 1, 0] }));
  const draw = harness.pass.draw.bind(harness.pass);
  const drawSpy = vi.spyOn(harness.pass, "draw").mockImplementation((material) => {
    if (material !== early) for (const other of extraMaterials) draw(other);
    return draw(material);
  });
  expect(await harness.renderColors(early, extraMaterials[999])).toEqual([RED, GREEN]);
  drawSpy.mockRestore();
  early.set({ tint: [0, 0, 1] });
  expect(await harness.renderColors(early, extraMaterials[0], extraMaterials[999])).toEqual([
    BLUE,
    GREEN,
    GREEN,
  ]);
  expect(harness.runtime.stats.paramsBytes).toBeGreaterThan(paramsBytes);
  expect(harness.liveResources.size).toBe(1);
});

test("the param blocks of disposed or garbage-collected materials are reused", async () => {
  const harness = await openHarness();
  await harness.prewarm(tinted);
  const { paramsBytes } = harness.runtime.stats;
  const drawMaterials = (shouldDispose) => {
    for (let count = 0; count < 100; count++) {
      const material = tinted.material();
      harness.pass.draw(material);
      if (shouldDispose) material.dispose();
    }
  };
  for (let iteration = 0; iteration < 10; iteration++) drawMaterials(true);
  for (let iteration = 0; iteration < 5; iteration++) {
    drawMaterials(false);
    await collectGarbage();
  }
  expect(harness.runtime.stats.paramsBytes).toBe(paramsBytes);
});

test("a disposed material that is drawn again keeps its values", async () => {
  const harness = await openHarness();
  const material = tinted.material({ tint: [0, 1, 0] });
  await harness.prewarm(material);
  await harness.renderColors(material);
  material.dispose();
  expect(await harness.renderColors(tinted.material(), material)).toEqual([RED, GREEN]);
});

test("blend uses straight alpha, and add adds emission times opacity", async () => {
  const harness = await openHarness();
  const [blend, add] = ["blend", "add"].map((mode) =>
    compileFamily(
      createUnlitShader(
        `blend: ${mode}`,
        "vec3f()",
        "s.emission = vec3f(1, 0, 0); s.opacity = 0.2;",
      ),
    ),
  );
  await harness.prewarm(blend, add);
  const readPixel = await harness.renderFrame([blend.defaults, add.defaults], [0, 0, 1, 1]);
  expect([readPixel(0), readPixel(1)]).toEqual([
    [51, 0, 204],
    [51, 0, 255],
  ]);
});

test("a mask clips at its material's cutoff", async () => {
  const harness = await openHarness();
  const mask = compileFamily(
    createUnlitShader("blend: mask", "vec3f(1, 0, 0)", "s.opacity = 0.4;"),
  );
  const materials = [0.3, 0.5].map((alphaCutoff) =>
    defineMaterial(mask, { name: "m", alphaCutoff }),
  );
  await harness.prewarm(...materials);
  expect(await harness.renderColors(...materials)).toEqual([RED, BLACK]);
});

test("doubleSided creates a second pipeline from the same shader module", async () => {
  const harness = await openHarness();
  await harness.prewarm(tinted);
  harness.calls.length = 0;
  await harness.prewarm(defineMaterial(tinted, { name: "leaf", doubleSided: true }));
  expect(getCompileCalls(harness).map(({ args }) => args[0].primitive?.cullMode)).toEqual(["none"]);
});

test("opaque families share one shadow pipeline, with no fragment stage and no group 1", async () => {
  const harness = await openHarness();
  const shadow = harness.runtime.addPass({
    ...harness.group0,
    depthStencil: DEPTH,
    maskFeatures: [shadowCaster],
  });
  const lit = compileFamily(
    "fn surface(in: SurfaceInput) -> SurfaceOutput { return surface_default(); }",
  );
  const mask = compileFamily(createUnlitShader("blend: mask", "vec3f()", "s.opacity = in.uv.x;"));
  const additive = compileFamily(createUnlitShader("blend: add", "vec3f()"));
  const nonCaster = defineMaterial(lit, { name: "ghost", castShadows: false });
  await harness.prewarm(tinted, lit, mask, additive, nonCaster);
  harness.runtime.update();

  expect(shadow.draw(lit.defaults).pipeline).toBe(shadow.draw(tinted.defaults).pipeline);
  expect(shadow.draw(lit.defaults).bindGroup).toBeUndefined();
  expect(shadow.draw(mask.defaults).bindGroup).toBeDefined();
  expect([shadow.draw(additive.defaults), shadow.draw(nonCaster)]).toEqual([undefined, undefined]);
  const casters = harness
    .getCallArguments("createRenderPipelineAsync")
    .filter(([descriptor]) => descriptor.depthStencil);
  expect(casters.filter(([descriptor]) => !descriptor.fragment)).toHaveLength(1);
});

test("a shader that was not prewarmed draws its fallback until it has compiled, and is counted", async () => {
  const harness = await openHarness();
  const lit = compileFamily(
    "fn surface(in: SurfaceInput) -> SurfaceOutput { return surface_default(); }",
  );
  await harness.prewarm(tinted);
  const record = compileRecord(createUnlitShader("", "vec3f(0, 1, 0)"), "late");
  const late = defineMaterial(defineFamily(record), { name: "m", standIn: BLUE_FALLBACK });

  expect(await harness.renderColors(late)).toEqual([BLUE]);
  expect(harness.runtime.stats).toMatchObject({ createdAfterLoad: 1, fallbackDraws: 1 });
  await vi.waitFor(async () => expect(await harness.renderColors(late)).toEqual([GREEN]), 30_000);
  expect(harness.getReportSummaries()).toEqual(["render.shader.compiled-after-load late"]);
  expect(harness.pass.draw(lit.defaults).isStandIn).toBe(true);
});

test("a failed pipeline is reported once by name, and its fallback draws", async () => {
  const harness = await openHarness();
  const invalidFamily = defineFamily(createInvalidRecord(compileRecord(TINTED, "cracked")));
  const material = defineMaterial(invalidFamily, {
    name: "m",
    standIn: BLUE_FALLBACK,
    doubleSided: true,
  });
  await harness.prewarm(tinted, invalidFamily, material);
  expect(harness.getReportSummaries()).toEqual(["render.shader.fallback cracked"]);
  expect(harness.reports[0].message).toContain("not wgsl");
  expect(await harness.renderColors(material, tinted.defaults)).toEqual([BLUE, RED]);
  expect(harness.runtime.stats).toMatchObject({
    createdAfterLoad: 0,
    fallbackDraws: 1,
    failedPipelines: 2,
  });
  expect(harness.reports).toHaveLength(1);
});

test("runtimes coexist, and a new one after a lost device restores every value", async () => {
  const [lostHarness, other] = [await openHarness(), await openHarness()];
  const material = tinted.material();
  await Promise.all([lostHarness.prewarm(material), other.prewarm(material)]);
  material.set({ tint: [0, 1, 0] });
  expect([await lostHarness.renderColors(material), await other.renderColors(material)]).toEqual([
    [GREEN],
    [GREEN],
  ]);

  lostHarness.device.destroy();
  await lostHarness.device.lost;
  await expect(lostHarness.prewarm(material)).rejects.toThrow(/device was lost/);
  expect(lostHarness.pass.draw(material)).toBeUndefined();
  material.set({ gain: 0.2 });
  const newHarness = await openHarness();
  await newHarness.prewarm(material);
  expect(await newHarness.renderColors(material)).toEqual([[0, 51, 0]]);
});

test("a rejected value is reported to the runtime's callback", async () => {
  const harness = await openHarness();
  tinted.material({ tnit: [0, 0, 0] });
  expect(harness.getReportSummaries()).toEqual(["render.param.refused tinted.tnit"]);
});
