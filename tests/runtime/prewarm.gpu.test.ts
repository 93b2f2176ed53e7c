import { expect, onTestFinished, test, vi } from "vitest";
import {
  defineFamily,
  defineMaterial,
  defineScene,
  registerFamily,
} from "../../runtime/internal.ts";
import { registry } from "../../runtime/registry.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import type { RuntimeHarness } from "./support/harness.ts";
import { openHarness } from "./support/node.ts";

const createGrayFamily = (name, level) =>
  compileFamily(createUnlitShader("", `vec3f(${level})`), name);
const getPipelineLabels = (harness: RuntimeHarness) =>
  harness.getCallArguments("createRenderPipelineAsync").map(([{ label }]) => label);
const COMPUTE = { code: "@compute @workgroup_size(1) fn main() {}", state: { compute: {} } };

test("a default prewarm covers all imports, scenes first, and the next only new imports", async () => {
  const harness = await openHarness();
  registry.imported.materials.clear();
  registry.imported.scenes.clear();
  registerFamily(createGrayFamily("shader", 0.1));
  createGrayFamily("unused", 0.2);
  const [far, near] = ["far", "near"].map((name, index) =>
    defineMaterial(createGrayFamily(name, 0.3 + index), { name }),
  );
  defineScene({ name: "level", uses: [[near], [far]] });
  await harness.runtime.prewarm();
  // The second entry is the fallback pipeline that all three share.
  expect(getPipelineLabels(harness)).toEqual(["near", "near", "far", "shader", "fallback-blend"]);

  harness.calls.length = 0;
  defineMaterial(createGrayFamily("lazy", 0.5), { name: "lazy" });
  await harness.runtime.prewarm();
  expect(getPipelineLabels(harness)).toEqual(["lazy"]);
});

test("explicit materials and scenes exclude other imports", async () => {
  const harness = await openHarness();
  registerFamily(createGrayFamily("other", 0.6));
  await harness.runtime.prewarm({
    scenes: [{ name: "s", uses: [[createGrayFamily("named", 0.7).defaults]] }],
  });
  expect(new Set(getPipelineLabels(harness))).toEqual(new Set(["named", "fallback-blend"]));
});

test("progress increases from 0 to 1 with a fixed total, and each pipeline draws once", async () => {
  const harness = await openHarness();
  const materials = [
    createGrayFamily("a", 0.1),
    createGrayFamily("b", 0.2),
    createGrayFamily("copy of a", 0.1),
  ];
  const steps = [];
  await harness.runtime.prewarm({ materials, onProgress: (step) => steps.push(step) });
  expect(steps).toEqual([0, 1, 2, 3, 4, 5].map((done) => ({ done, total: 5, fraction: done / 5 })));
  expect(harness.runtime.stats.pipelines).toBe(4);
  expect(harness.getCallArguments("createCommandEncoder")).toHaveLength(4);
  expect(harness.liveResources.size).toBe(1);
});

test("a prewarm draws with multisampled, stencil and several targets", async () => {
  const harness = await openHarness();
  harness.pass.dispose();
  harness.runtime.addPass({
    ...harness.group0,
    targets: [{ format: "rgba16float" }, { format: "rgba16float", writeMask: 0 }],
    depthStencil: { format: "depth24plus-stencil8", depthWriteEnabled: true, depthCompare: "less" },
    sampleCount: 4,
  });
  await harness.prewarm(compileFamily(createUnlitShader("blend: blend", "vec3f()")));
  const depths = harness
    .getCallArguments("createRenderPipelineAsync")
    .map(([descriptor]) => descriptor.depthStencil);
  // The material and its shared fallback, then the opaque and the blended generic fallbacks.
  expect(depths.map((depth) => depth.depthWriteEnabled)).toEqual([false, false, true, false]);
  expect(harness.getCallArguments("createCommandEncoder")).toHaveLength(4);
});

test("a prewarm sets the blend constant before it draws, as Firefox requires", async () => {
  const harness = await openHarness();
  const [set, draw] = ["setBlendConstant", "draw"].map((name) =>
    vi.spyOn(GPURenderPassEncoder.prototype, name),
  );
  onTestFinished(() => void vi.restoreAllMocks());
  await harness.prewarm(createGrayFamily("a", 0.1));
  expect(set).toHaveBeenCalledTimes(draw.mock.calls.length);
  expect(set).toHaveBeenCalledBefore(draw);
});

test("an aborted prewarm rejects and stops reporting progress, and the next one resumes", async () => {
  const harness = await openHarness();
  const materials = Array.from({ length: 70 }, (_, index) =>
    createGrayFamily(`g${index}`, index / 100),
  );
  const controller = new AbortController();
  const onProgress = vi.fn(({ done }) => done === 1 && controller.abort(new Error("left")));
  const { signal } = controller;
  await expect(harness.runtime.prewarm({ materials, signal, onProgress })).rejects.toThrow("left");
  await expect(harness.runtime.prewarm({ materials, signal })).rejects.toThrow("left");
  expect(getPipelineLabels(harness).length).toBeLessThan(71);

  await harness.runtime.prewarm({ materials });
  expect(getPipelineLabels(harness)).toHaveLength(72);
  expect(onProgress).toHaveBeenCalledTimes(2);
  expect(harness.runtime.stats.createdAfterLoad).toBe(0);
  expect(harness.getReportSummaries()).toEqual(["render.shader.families-many prewarm"]);
});

test("a prewarm yields to the event loop every 8 ms", async () => {
  const harness = await openHarness();
  const record = compileRecord(createUnlitShader("", "vec3f()"));
  const materials = Array.from({ length: 50 }, () => defineFamily(record));
  // On the mock clock each material takes 3 ms. `tickCount` increases whenever timers can run.
  let [now, tickCount] = [0, 0];
  const observedTicks = [];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const interval = setInterval(() => tickCount++, 0);
  onTestFinished(() => {
    clearInterval(interval);
    clock.mockRestore();
  });
  const recordTick = () => {
    now += 3;
    observedTicks.push(tickCount);
    return false;
  };
  harness.runtime.addPass({ ...harness.group0, draws: recordTick });
  await harness.runtime.prewarm({ materials });
  expect(new Set(observedTicks).size).toBeGreaterThan(10);
});

test("two concurrent prewarms compile each pipeline once, and both wait for it", async () => {
  const harness = await openHarness();
  const family = createGrayFamily("shared", 0.2);
  const first = harness.prewarm(family);
  await harness.prewarm(family);
  expect(await harness.renderColors(family.defaults)).toEqual([[51, 51, 51]]);
  await first;
  expect(getPipelineLabels(harness)).toHaveLength(3);
});

test("hooks add pipelines and tasks to a prewarm", async () => {
  const harness = await openHarness();
  const request = { name: "cull", layouts: [], ...COMPUTE };
  const hookMaterial = createGrayFamily("held", 0.2).material();
  let handles = [];
  let isLoaded = false;
  const removeHook = harness.runtime.onPrewarm(() => {
    handles = [harness.runtime.pipeline(request), harness.runtime.pipeline({ ...request })];
    // This task completes after the pipelines.
    return [[hookMaterial], harness.waitForIdle().then(() => (isLoaded = true))];
  });
  const onProgress = vi.fn();
  await harness.runtime.prewarm({ materials: [], onProgress });
  removeHook();
  expect(isLoaded).toBe(true);
  expect(onProgress).toHaveBeenLastCalledWith({ done: 6, total: 6, fraction: 1 });
  expect(handles[0].get()).toBeDefined();
  expect(handles[0].get()).toBe(handles[1].get());
  expect(await harness.renderColors(hookMaterial)).toEqual([[51, 51, 51]]);
  expect(harness.runtime.stats.createdAfterLoad).toBe(0);
});

test("a declared pipeline is counted if created after load, and reports a failure under `reportAs`", async () => {
  const harness = await openHarness();
  const reportAs = "render.screen-effect";
  const invalidHandle = harness.runtime.pipeline({
    ...COMPUTE,
    name: "blur",
    code: "?",
    layouts: [],
    reportAs,
  });
  expect(await invalidHandle.ready()).toBeUndefined();
  expect(invalidHandle.error).toBeTruthy();
  expect(harness.runtime.stats.createdAfterLoad).toBe(1);
  expect(harness.getReportSummaries()).toEqual([
    "render.shader.compiled-after-load blur",
    `${reportAs} blur`,
  ]);
});

test("disposing during a prewarm rejects it, and frees everything", async () => {
  const harness = await openHarness();
  const textured = compileFamily(
    createUnlitShader('texture t: data = "builtin:noise"', "tex_t(in.uv).rgb"),
  );
  const prewarm = harness.runtime.prewarm({
    materials: [textured],
    onProgress: () => harness.runtime.dispose(),
  });
  await expect(prewarm).rejects.toThrow(/was disposed/);
  await harness.waitForIdle();
  expect(harness.liveResources.size).toBe(0);
});
