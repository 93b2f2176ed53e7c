import { describe, expect, test } from "vitest";
import { compileModule } from "../../compiler/index.ts";
import { getBindGroupLayouts } from "../../format/wgsl-module.ts";
import { createMemoryFiles, expectValidWgsl } from "../support/compile.ts";
import { nullDevice } from "../support/oracles.ts";
import { FILL_MODULE } from "./sources.ts";

async function compileValidModule(text, options = {}) {
  const { diagnostics, module } = compileModule(text, options);
  expect(diagnostics).toEqual([]);
  await expectValidWgsl(module.code);
  return module;
}

function listErrors(text, options = {}) {
  return compileModule(text, options).diagnostics.map(
    ({ file, line, message }) => `${file}:${line}: ${message}`,
  );
}

async function captureDeviceError(action) {
  nullDevice.pushErrorScope("validation");
  action();
  return (await nullDevice.popErrorScope())?.message;
}

function createPipelineLayout(layouts) {
  return nullDevice.createPipelineLayout({
    bindGroupLayouts: layouts.map((layout) => nullDevice.createBindGroupLayout(layout)),
  });
}

describe("reflection", () => {
  test("a render module's layouts follow from each binding's uses, and fit its pipeline", async () => {
    const module = await compileValidModule(`
      @group(0) @binding(3) var<uniform> offset: vec3f;
      @group(0) @binding(1) var<storage> weights: array<vec3f>;
      @group(0) @binding(9) var<uniform> unused: f32;
      @group(2) @binding(0) var sampled: texture_2d_array<f32>;
      @group(2) @binding(1) var loaded: texture_3d<f32>;
      @group(2) @binding(2) var linear: sampler;
      @group(2) @binding(3) var depth: texture_depth_cube;
      @group(2) @binding(4) var nearest: sampler;
      @group(2) @binding(5) var stored: texture_storage_2d<rg32uint, write>;
      @group(2) @binding(7) var samples: texture_multisampled_2d<i32>;
      struct Vertex { @location(4) id: u32, @location(1) position: vec3f }
      @vertex fn transform(vertex: Vertex) -> @builtin(position) vec4f {
        return vec4f(vertex.position + offset + weights[vertex.id], 1);
      }
      fn sample_layer(t: texture_2d_array<f32>, s: sampler) -> vec4f {
        return textureSample(t, s, offset.xy, 0);
      }
      @fragment fn shade() -> @location(0) vec4f {
        textureStore(stored, vec2u(), vec4u(textureLoad(samples, vec2u(), 0)));
        return sample_layer(sampled, linear) + textureLoad(loaded, vec3u(), 0) +
          textureSample(depth, nearest, offset);
      }`);
    expect(module.layouts[0].entries).toEqual([
      { binding: 1, visibility: 1, buffer: { type: "read-only-storage", minBindingSize: 16 } },
      { binding: 3, visibility: 3, buffer: { type: "uniform", minBindingSize: 12 } },
    ]);
    expect(module.layouts[1].entries).toEqual([]);
    expect(module.layouts[2].entries.map(({ binding, visibility, ...rest }) => rest)).toEqual([
      { texture: { sampleType: "float", viewDimension: "2d-array" } },
      { texture: { sampleType: "unfilterable-float", viewDimension: "3d" } },
      { sampler: {} },
      { texture: { sampleType: "depth", viewDimension: "cube" } },
      { sampler: { type: "non-filtering" } },
      { storageTexture: { access: "write-only", format: "rg32uint", viewDimension: "2d" } },
      { texture: { sampleType: "sint", viewDimension: "2d", multisampled: true } },
    ]);
    expect(module.bindings.unused.entry.visibility).toBe(0);
    const { inputs } = module.entryPoints.transform;
    expect(inputs).toEqual([
      { name: "position", shaderLocation: 1, format: "float32x3" },
      { name: "id", shaderLocation: 4, format: "uint32" },
    ]);
    const shader = nullDevice.createShaderModule({ code: module.code });
    const attributes = inputs.map((input) => ({ ...input, offset: 0 }));
    const error = await captureDeviceError(() =>
      nullDevice.createRenderPipeline({
        layout: createPipelineLayout(module.layouts),
        vertex: {
          module: shader,
          entryPoint: "transform",
          buffers: [{ arrayStride: 16, attributes }],
        },
        fragment: { module: shader, entryPoint: "shade", targets: [{ format: "rgba8unorm" }] },
      }),
    );
    expect(error).toBeUndefined();
  });

  test("entry points that reuse a binding number each have their own layout", async () => {
    const module = await compileValidModule(`
      @group(0) @binding(0) var<uniform> scale: f32;
      @group(0) @binding(0) var<storage, read_write> total: f32;
      @compute @workgroup_size(1) fn read_scale() { _ = scale; }
      @compute @workgroup_size(1) fn clear_total() { total = 0; }`);
    expect(module.layouts).toEqual([null]);
    const getBufferType = (name) => getBindGroupLayouts(module, [name])[0].entries[0].buffer.type;
    expect(["read_scale", "clear_total"].map(getBufferType)).toEqual(["uniform", "storage"]);
  });

  test.each([
    "return; _ = flags.x; _ = textureDimensions(image); total[0] = 1;",
    "if false && flags.x + f32(textureDimensions(image).x) > total[0] {}",
  ])("the automatic layout keeps the bindings of omitted code: %s", async (body) => {
    const source = `
      @group(0) @binding(0) var<uniform> flags: vec3f;
      @group(0) @binding(1) var image: texture_2d<f32>;
      @group(0) @binding(2) var<storage, read_write> total: array<f32>;
      fn run() { ${body} }
      @compute @workgroup_size(1) fn main() { run(); }`;
    const { module } = compileModule(source);
    await expectValidWgsl(module.code);
    const resources = [
      { buffer: nullDevice.createBuffer({ size: 12, usage: 0x40 }) },
      nullDevice.createTexture({ size: [1], format: "r32float", usage: 0x4 }).createView(),
      { buffer: nullDevice.createBuffer({ size: 4, usage: 0x80 }) },
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    for (const code of [source, module.code]) {
      const error = await captureDeviceError(() => {
        const compute = { module: nullDevice.createShaderModule({ code }) };
        const pipeline = nullDevice.createComputePipeline({ layout: "auto", compute });
        nullDevice.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      });
      expect(error, code).toBeUndefined();
    }
  });

  test("overrides have their keys and defaults, from which workgroup sizes follow", () => {
    const { overrides, entryPoints } = compileModule(`
      @id(7) override width = 4u;
      override height = max(width * 2, 3);
      override depth: u32;
      override isWide = width > 2;
      @compute @workgroup_size(width, height + 1, depth) fn main() {}`).module;
    expect(overrides).toEqual({
      width: { type: "u32", key: "7", isRequired: false, default: 4 },
      height: { type: "u32", key: "height", isRequired: false, default: 8 },
      depth: { type: "u32", key: "depth", isRequired: true },
      isWide: { type: "bool", key: "isWide", isRequired: false, default: true },
    });
    expect(entryPoints.main).toMatchObject({
      workgroupSize: [4, 9, null],
      workgroupOverrides: ["width", null, "depth"],
    });
  });

  test("an external texture has its own kind of entry", () => {
    const { module } = compileModule("@group(0) @binding(0) var video: texture_external;");
    expect(module.bindings.video.entry).toEqual({ binding: 0, visibility: 0, externalTexture: {} });
  });

  test("features cover directives and storage formats", () => {
    const { module } = compileModule(`enable f16;
      @group(0) @binding(0) var target_image: texture_storage_2d<bgra8unorm, write>;`);
    expect(module.features).toEqual(["bgra8unorm-storage", "shader-f16"]);
  });

  test("positions map each statement to the author's line and column", () => {
    const text = `\uFEFF${FILL_MODULE.replaceAll("\n", "\r\n")}`;
    const { code, positions } = compileModule(text, { positions: true }).module;
    expect(code).toBe(compileModule(text).module.code);
    const offset = code.indexOf("{", code.indexOf("fn fill")) + 1;
    expect(positions.segments).toContainEqual([offset, 0, 8, 3]);
  });
});

describe("composition", () => {
  const files = createMemoryFiles({
    "camera.wgsl": `const COUNT = 2;
      struct Camera { views: array<mat4x4f, COUNT> }
      @group(0) @binding(0) var<uniform> camera: Camera;
      override zoom = 1.0;
      fn project(p: vec4f) -> vec4f { return camera.views[0] * p * zoom * step(0, p.x); }`,
    "screen.wgsl": `import { project } from "./camera.wgsl";
      @vertex fn cover() -> @builtin(position) vec4f { return project(vec4f(1)); }`,
  });
  const FRAGMENT =
    "@fragment fn shade() -> @location(0) vec4f { return vec4f(noise3(vec3f(PI))); }";
  const MAIN = `import { cover as transform } from "./screen.wgsl";\n${FRAGMENT}`;

  test("imported entry points, bindings and overrides join the interface", async () => {
    const module = await compileValidModule(MAIN, { files, importConstants: { COUNT: 3 } });
    expect(Object.keys(module.entryPoints)).toEqual(["shade", "transform"]);
    expect(module.code).toMatch(/fn transform\(.*override zoom=/);
    expect(module.structs.Camera.size).toBe(192);
    expect(compileModule(MAIN, { files }).module.structs.Camera.size).toBe(128);
  });

  test.each([
    ["override zoom = 2.0;", "the module also has a `zoom` from camera.wgsl"],
    ["@compute @workgroup_size(1) fn step() {}", "shadows the built-in `step`"],
    ["fn f() { _ = time_phase(1); }", "needs shaderkiln's renderer"],
    [
      `import { project } from "./camera.wgsl";
       @group(0) @binding(0) var<uniform> origin: vec4f;
       @compute @workgroup_size(1) fn main() { _ = project(origin); }`,
      "`origin`",
    ],
  ])("%s is reported", (code, message) => {
    const text = `import { cover } from "./screen.wgsl";\n${code}`;
    expect(listErrors(text, { files })).toEqual([expect.stringContaining(message)]);
  });

  test("a file without entry points can be joined to other code", async () => {
    const { code } = await compileValidModule(`const HALF = 0.5; alias Color = vec3f;
      struct Light { color: Color }
      fn dim(light: Light) -> Color { return light.color * HALF; }`);
    await expectValidWgsl(
      `${code} fn f() -> Color { return dim(Light()) * Light().color * HALF; }`,
    );
  });
});

describe("constants", () => {
  const getResult = (declaration, options) =>
    compileModule(`${declaration}\noverride result = f32(1 / N);`, options).module.overrides.result
      .default;

  test.each([
    ["const N = 1.0;", 2, 0.5],
    ["const N = 1;", 2, 0],
    ["const N = 1f;", "-4", -0.25],
    ["const N: f32 = 1 + 1;", 4, 0.25],
    ["const N = 1u;", 2, 0],
    ["alias Real = f32; const N: Real = 1;", 4, 0.25],
    ["", "8.0", 0.125],
  ])("`%s` keeps its type when set to %j", (declaration, value, expected) => {
    expect(getResult(declaration, { constants: { N: value, UNUSED: true } })).toBe(expected);
    expect(getResult(declaration, { constants: { N: 1 }, importConstants: { N: value } })).toBe(
      expected,
    );
  });

  test("a module's name lists its import's constants as written", () => {
    const options = { file: "a.wgsl", importConstants: { Ö: "1e+3", A: 1 } };
    expect(compileModule("const Ö = 1.0; const A = 0;", options).module.name).toBe(
      "a.wgsl?A=1&Ö=1e+3",
    );
  });

  test.each([
    ["const N = 1;", { N: 0.5 }, "but it takes an integer with no suffix"],
    ["const N = 1u;", { N: -1 }, "an integer in the range of `u32` (with `N = -1`)"],
    ["const N: u32 = 1;", { N: 1.5 }, "to `1.5`, but it takes an integer"],
    ["const N = 1u;", { N: "4i" }, "to `4i`, but it takes an integer in the range of `u32`"],
    ["const N = 1f;", { N: 1e39 }, "a number in the range of `f32`"],
    ["const N = false;", { N: 1 }, "it takes `true` or `false`"],
    ["const N = 1 + 1;", { N: 1 }, "needs a scalar type"],
    ["const N: vec2f = vec2f(1);", { N: 1 }, "needs a scalar type"],
    ["const SIZE = 1;", { SIZ: 1 }, "neither declares"],
    ["const N = 1;", { N: "1; fn f() {}" }, "must be a number or a boolean"],
  ])("`%s` with %j is reported", (text, importConstants, message) => {
    expect(listErrors(text, { importConstants })).toEqual([expect.stringContaining(message)]);
  });
});
