import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { QUALITY_TIERS } from "../../format/quality.ts";
import { openProject } from "../../project/project.ts";
import * as hot from "../../runtime/hot/index.ts";
import { createRuntime, loadPack, requestDevice } from "../../runtime/index.ts";
import { defineFamily } from "../../runtime/internal.ts";
import { createTestDirectory } from "../support/directory.ts";
import { gpu } from "../support/gpu.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { createHarness } from "./support/harness.ts";

vi.stubGlobal("navigator", { gpu });
const device = await requestDevice();
vi.unstubAllGlobals();
afterAll(() => device.destroy());

function openHarness(options = {}) {
  const harness = createHarness(device, options);
  onTestFinished(() => harness.runtime.dispose());
  return harness;
}

const TIERED_SHADER = createUnlitShader([], "vec3f()", "s.baseColor[QUALITY] = 1.0;");
const tieredFamily = compileFamily(TIERED_SHADER);

test.each([...QUALITY_TIERS, undefined])(
  "a runtime of quality %s draws that tier",
  async (quality) => {
    const { runtime, renderFrame, errors } = openHarness({ quality });
    await runtime.prewarm({ materials: [tieredFamily] });
    const expected = [0, 0, 0].with(QUALITY_TIERS.indexOf(quality ?? "medium"), 255);
    expect((await renderFrame([tieredFamily.defaults]))(0)).toEqual(expected);
    expect([errors, runtime.stats.createdAfterLoad, runtime.stats.fallbackDraws]).toEqual([
      [],
      0,
      0,
    ]);
  },
);

test("a pack has every tier", async () => {
  const directory = createTestDirectory({ "a.shader.wgsl": TIERED_SHADER });
  await exportPack(await openProject(directory.root, { cache: false }), directory.path("site"));
  const pack = await loadPack(`${(await serveDirectory(directory.path("site"))).url}/shader-pack`);
  const { runtime, renderFrame } = openHarness({ quality: "high" });
  await runtime.prewarm({ scenes: [pack.scene] });
  expect((await renderFrame([pack.family("a.shader.wgsl").defaults]))(0)).toEqual([0, 0, 255]);
});

test("a hot edit of only the runtime's tier is drawn", async () => {
  const saveFile = (body: string) =>
    hot.defineFamily("tiered", compileRecord(createUnlitShader([], "vec3f(0, 1, 0)", body)));
  const family = saveFile("");
  const { runtime, renderFrame } = openHarness({ quality: "low" });
  await runtime.prewarm({ materials: [family] });
  saveFile("if QUALITY == 0 { s.baseColor.r = 1.0; }");
  await hot.reloaded();
  expect((await renderFrame([family.defaults]))(0)).toEqual([255, 255, 0]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("an unknown quality is rejected", () => {
  expect(() => createRuntime(device, { quality: "ultra" })).toThrow(/low, medium, high.*ultra/);
});

test("a loop to a param runs as often as the param says, and never past its range", async () => {
  const record = compileRecord(
    createUnlitShader(
      "param steps: i32 = 2 [0, 5]",
      "vec3f()",
      `var count = 0;
      for (var i = 0; i < params.steps; i++) { count++; continue; }
      s.baseColor = vec3f(vec3i(count & 1, (count >> 1) & 1, count >> 2));`,
    ),
  );
  // Without the range in its record, the material accepts any value.
  const family = defineFamily({ ...record, params: [record.params[0].slice(0, 4)] });
  const materials = [2, 5, 2 ** 31 - 1].map((steps) => family.material({ steps }));
  const { runtime, renderFrame } = openHarness();
  await runtime.prewarm({ materials });
  const readPixel = await renderFrame(materials);
  expect([0, 1, 2].map((cell) => readPixel(cell))).toEqual([
    [0, 255, 0],
    [255, 0, 255],
    [255, 0, 255],
  ]);
});

test("requestDevice() enables the adapter's optional features", async () => {
  const adapter = await gpu.requestAdapter();
  for (const name of ["float32-filterable", "shader-f16", "texture-compression-bc"])
    expect(device.features.has(name), name).toBe(adapter.features.has(name));
});

test.each([{}, { gpu: { requestAdapter: async () => null } }])(
  "requestDevice() explains that WebGPU is missing",
  async (navigator) => {
    vi.stubGlobal("navigator", navigator);
    onTestFinished(() => vi.unstubAllGlobals());
    await expect(requestDevice()).rejects.toThrow("WebGPU is not available");
  },
);
