import { describe, expect, onTestFinished, test, vi } from "vitest";
import { defineWgslModule, reloaded } from "../../runtime/hot/index.ts";
import { requestDevice as requestRuntimeDevice } from "../../runtime/index.ts";
import {
  createBuffer,
  createModuleRuntime,
  declareComputePipeline,
  declareRenderPipeline,
  readBuffer,
} from "../../runtime/modules/index.ts";
import { gpu, readTexture, requestDevice } from "../support/gpu.ts";
import { loadModule, submitDispatch } from "./support.ts";

const device = await requestDevice();

function createTestRuntime() {
  const reports = [];
  const runtime = createModuleRuntime(device, { onReport: (report) => reports.push(report) });
  onTestFinished(() => runtime.dispose());
  return { runtime, reports };
}

const KERNELS = `struct Cell { value: i32, age: u32 }
@id(7) override divisor = 1;
override isNegated = false;
override width = 1u;
@group(0) @binding(0) var<uniform> step: i32;
@group(0) @binding(1) var<storage, read_write> cells: array<Cell>;
@compute @workgroup_size(width)
fn add(@builtin(global_invocation_id) id: vec3u) {
  let scale = 12 / divisor;
  cells[id.x].value += select(step, -step, isNegated) * scale;
}
@compute @workgroup_size(1) fn age() { cells[0].age++; }`;

test("a prewarm compiles declared kernels, which take bindings and overrides by name", async () => {
  const { runtime, reports } = createTestRuntime();
  const { module, codecs } = loadModule(KERNELS);
  const constants = { divisor: 4, isNegated: true, width: 2 };
  const add = declareComputePipeline(runtime, module, { entryPoint: "add", constants });
  const age = declareComputePipeline(runtime, module, { entryPoint: "age" });
  const progress = [];
  await runtime.prewarm({ onProgress: ({ done, total }) => progress.push(`${done}/${total}`) });
  expect(progress).toEqual(["0/3", "1/3", "2/3", "3/3"]);

  const resources = {
    step: createBuffer(device, codecs.step),
    cells: createBuffer(device, codecs.cells, { length: 2 }),
  };
  resources.step.write(5);
  for (const pipeline of [add, age])
    submitDispatch(device, pipeline, [pipeline.createBindGroup(0, resources)]);
  expect(await readBuffer(resources.cells)).toEqual([
    { value: -15, age: 1 },
    { value: -15, age: 0 },
  ]);
  expect(add.workgroupSize).toEqual([2, 1, 1]);
  expect([runtime.stats.createdAfterLoad, reports]).toEqual([0, []]);

  await declareComputePipeline(runtime, module, { entryPoint: "add" }).ready();
  expect(runtime.stats.createdAfterLoad).toBe(1);
});

test("a render pipeline merges the bindings of two modules", async () => {
  const { runtime, reports } = createTestRuntime();
  const vertex = loadModule(`struct Look { scale: f32, @align(16) unused: vec4f }
    @group(1) @binding(0) var<uniform> look: Look;
    @vertex fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
      return vec4f((vec2f(vec2u(index & 1, index >> 1)) * 4 - 1) * look.scale, 0, 1);
    }`);
  const fragment = loadModule(`@group(1) @binding(0) var<uniform> look: f32;
    @group(1) @binding(1) var colors: texture_2d_array<f32>;
    @fragment fn main() -> @location(0) vec4f { return textureLoad(colors, vec2u(), 0, 0) / look; }`);
  const format = "rgba8unorm";
  const pipeline = declareRenderPipeline(runtime, vertex.module, {
    fragment: { module: fragment.module, targets: [{ format }] },
    dynamicOffsets: ["look"],
  });
  await runtime.prewarm();

  const { COPY_DST, COPY_SRC, RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
  const usage = COPY_DST | COPY_SRC | RENDER_ATTACHMENT | TEXTURE_BINDING;
  const [colors, target] = [0, 1].map(() => device.createTexture({ size: [1, 1], format, usage }));
  device.queue.writeTexture({ texture: colors }, Uint8Array.of(200, 100, 50, 20), {}, [1, 1]);
  const look = device.createBuffer({
    size: 512,
    usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeBuffer(look, 256, Float32Array.of(2));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline.get());
  pass.setBindGroup(1, pipeline.createBindGroup(1, { look, colors }).get(), [256]);
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  expect([...new Uint8Array(await readTexture(device, target, 256), 0, 4)]).toEqual([
    100, 50, 25, 10,
  ]);
  expect(reports).toEqual([]);
});

test("a wrong name throws, and lists the module's names", () => {
  const { runtime } = createTestRuntime();
  const { module, codecs } = loadModule(KERNELS);
  const declare = (options) => declareComputePipeline(runtime, module, options);
  const cells = createBuffer(device, codecs.cells, { length: 1 });
  expect(() => declare({})).toThrow("of test.module.wgsl (add, age), got undefined");
  expect(() => declare({ entryPoint: "ad" })).toThrow("(add, age), got ad");
  expect(() => declare({ entryPoint: "add", constants: { widht: 1 } })).toThrow(
    "widht is not among the overrides of test.module.wgsl: divisor, isNegated, width",
  );
  const add = declare({ entryPoint: "add" });
  expect(() => add.createBindGroup(0, { cells })).toThrow("needs a resource for step");
  expect(() => add.createBindGroup(0, { cells, stpe: cells })).toThrow("stpe is not among");
});

test("a missing feature is reported by name, and requestDevice() asks for it", async () => {
  const { runtime, reports } = createTestRuntime();
  const { module } =
    loadModule(`@group(0) @binding(0) var image: texture_storage_2d<bgra8unorm, write>;
    @compute @workgroup_size(1) fn main() { textureStore(image, vec2u(), vec4f()); }`);
  vi.stubGlobal("navigator", { gpu });
  onTestFinished(() => vi.unstubAllGlobals());
  device.pushErrorScope("validation");
  const pipeline = declareComputePipeline(runtime, module);
  await device.popErrorScope();
  await runtime.prewarm();
  expect(pipeline.get()).toBeUndefined();
  expect(reports).toEqual([
    {
      code: "render.module.failed",
      subject: "test.module.wgsl#main",
      message: expect.stringContaining("the device lacks bgra8unorm-storage"),
    },
  ]);
  const capableDevice = await requestRuntimeDevice({ modules: [module] });
  expect(capableDevice.features.has("bgra8unorm-storage")).toBe(true);
  capableDevice.destroy();
});

describe("in development", () => {
  let fileCount = 0;

  /** Runs `add` once on two cells, so that each has the value 12. */
  async function startSimulation(usage = 0) {
    const { runtime, reports } = createTestRuntime();
    const file = `kernels${fileCount++}.module.wgsl`;
    const invalidate = vi.fn();
    const define = (source: string) => {
      const { module, codecs } = loadModule(source, file, true);
      return defineWgslModule(module, codecs, invalidate);
    };
    const { module, codecs } = define(KERNELS);
    const add = declareComputePipeline(runtime, module, { entryPoint: "add" });
    const step = createBuffer(device, codecs.step);
    const cells = createBuffer(device, codecs.cells, { length: 2, usage });
    const group = add.createBindGroup(0, { step, cells });
    await runtime.prewarm();
    const run = () => {
      step.write(1);
      submitDispatch(device, add, [group], 2);
      return readBuffer(cells);
    };
    await run();
    const edit = (...replacements: [string, string][]) => {
      define(replacements.reduce((source, [from, to]) => source.replace(from, to), KERNELS));
      return reloaded();
    };
    return { runtime, reports, file, module, invalidate, step, cells, run, edit };
  }

  test("a device's error has the author's position", async () => {
    const { runtime, reports, module, file } = await startSimulation();
    declareComputePipeline(runtime, module, { entryPoint: "add", constants: { divisor: 0 } });
    await runtime.prewarm();
    expect(reports.map(({ message }) => message)).toEqual([
      expect.stringContaining(`\n${file}:9:3 error: `),
    ]);
  });

  test("an edit swaps the pipeline, keeps the buffers and evicts the old code", async () => {
    const { runtime, reports, cells, run, edit } = await startSimulation();
    const { buffer } = cells;
    await edit(["12 /", "100 /"]);
    expect((await run())[0].value).toBe(112);
    // The pipeline's layout loses `step`.
    await edit(["select(step, -step, isNegated) * ", ""]);
    expect((await run())[0].value).toBe(124);
    expect(cells.buffer).toBe(buffer);
    expect([runtime.cache.modules.size, runtime.stats.createdAfterLoad, reports]).toEqual([
      1,
      0,
      [],
    ]);
  });

  test("a changed layout moves only that buffer's contents, by member name", async () => {
    const { reports, step, cells, run, edit } = await startSimulation();
    const { buffer } = step;
    await edit(["{ value", "{ tint: vec3f, value"]);
    cells.write([{ value: 50, age: 3 }], 1);
    expect(await run()).toEqual([
      { tint: [0, 0, 0], value: 24, age: 0 },
      { tint: [0, 0, 0], value: 62, age: 3 },
    ]);
    expect([step.buffer === buffer, reports]).toEqual([true, []]);
  });

  test.each([
    ["the device rejects", 0, [["divisor = 1", "divisor = 0"]], ":9:3 error"],
    ["removes the entry point", 0, [["fn add", "fn sum"]], "(sum, age), got add"],
    ["needs a new resource", 0, [[/step\b/g, "delta"]], "needs a resource for delta"],
    ["needs a new group", 0, [["@group(0)", "@group(1)"]], "group 1 of"],
    ["changes a vertex buffer", GPUBufferUsage.VERTEX, [["{ v", "{ a: f32, v"]], "a vertex, index"],
  ])("an edit that %s keeps the last good version", async (_, usage, replacements, reason) => {
    const { runtime, reports, run, edit } = await startSimulation(usage);
    await edit(...replacements);
    await runtime.prewarm();
    expect(reports).toMatchObject([
      { code: "render.shader.reload-failed", message: expect.stringContaining(reason) },
    ]);
    expect((await run())[0]).toEqual({ value: 24, age: 0 });
    await edit(["12 /", "100 /"]);
    expect((await run())[0].value).toBe(124);
  });

  test("modules that share a buffer change its layout together", async () => {
    const { runtime } = createTestRuntime();
    const define = (file: string, members: string) => {
      const source = `struct Shared { ${members} }
        @group(0) @binding(0) var<storage, read_write> state: Shared;
        @compute @workgroup_size(1) fn main() { state.count++; }`;
      const { module, codecs } = loadModule(source, file, true);
      return defineWgslModule(module, codecs, () => {});
    };
    const files = ["reader.module.wgsl", "owner.module.wgsl"];
    const imports = files.map((file) => define(file, "count: u32"));
    const state = createBuffer(device, imports[1].codecs.state);
    const pipelines = imports.map(({ module }) => declareComputePipeline(runtime, module));
    const groups = pipelines.map((pipeline) => pipeline.createBindGroup(0, { state }));
    await runtime.prewarm();
    state.write({ count: 5 });
    for (const file of files) {
      define(file, "origin: vec2f, count: u32");
      await reloaded();
    }
    for (const [index, pipeline] of pipelines.entries())
      submitDispatch(device, pipeline, [groups[index]]);
    expect(await readBuffer(state)).toEqual({ origin: [0, 0], count: 7 });
  });

  test("without a declared pipeline, an edit goes to the importers", async () => {
    const { runtime, invalidate, edit } = await startSimulation();
    await edit(["12 /", "13 /"]);
    expect(invalidate).not.toHaveBeenCalled();
    runtime.dispose();
    await edit(["12 /", "14 /"]);
    expect(invalidate).toHaveBeenCalledOnce();
  });

  test("a codec checks its first value", async () => {
    const { cells } = await startSimulation();
    expect(() => cells.write([{ value: 1, aeg: 2 }])).toThrow("cells[0].age takes 1 u32 value");
  });
});
