/** Checks that the compiler accepts exactly the modules that a device can create pipelines for. */

import { afterEach, describe, expect, test } from "vitest";
import { compileProgram, compileShader } from "../../compiler/index.ts";
import {
  box,
  customPass,
  environment,
  fog,
  group,
  localLights,
  mesh,
  program,
  renderTree,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
  sky,
} from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { defineProgram } from "../../runtime/internal.ts";
import { registry } from "../../runtime/registry.ts";
import { createServiceOptions } from "../services/cursor.ts";
import "../support/gpu.ts";
import { getDiagnosticSnippets } from "../support/compile.ts";
import { nullDevice } from "../support/oracles.ts";
import {
  compileProgramRecord,
  compileRawRecord,
  createFragmentWgsl,
  createPassSource,
  createRawWgsl,
  createStorageBuffersWgsl,
  SKINNED_VERTEX,
} from "./sources.ts";

afterEach(() => registry.imported.rawMaterials.clear());

/** Compiles and draws a program. Returns the first device error and the reported messages. */
function drawProgram(record, values = {}) {
  return renderFrame((root) => root.add(mesh(box(), program(defineProgram(record)).set(values))));
}

/** Renders one frame in a view that has every extension with a binding. */
async function renderFrame(populateScene, passes = []) {
  const small = { size: 16 };
  const lighting = [shadows(small), environment(sky(), small), localLights(), fog()];
  const messages = [];
  nullDevice.pushErrorScope("validation");
  const runtime = createRuntime(nullDevice, { onReport: ({ message }) => messages.push(message) });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const view = renderTree(
    runtime,
    nullDevice.createTexture({ size: [1], format: "rgba8unorm", usage }),
    { use: [...lighting, skinning(), ...passes] },
  );
  populateScene(view.root);
  await runtime.prewarm();
  view.render();
  view.dispose();
  runtime.dispose();
  return { error: (await nullDevice.popErrorScope())?.message, messages };
}

async function countPipelineErrors(record) {
  const { error, messages } = await drawProgram(record);
  return [error, ...messages].filter((message) => message && !message.includes("no default"))
    .length;
}

function createBindingsSource(
  count: number,
  declaration: string,
  read: string,
  createFragment = createFragmentWgsl,
) {
  const numbers = Array.from({ length: count }, (_, index) => `${index}`);
  return createFragment(
    `vec3f(${numbers.map((index) => read.replace("#", index)).join(" + ")})`,
    numbers
      .map((index) => `@group(1) @binding(${index}) ${declaration.replace("#", index)};`)
      .join("\n"),
  );
}

test.each([
  [11, "var<uniform> r#: f32", "r#"],
  [7, "var<storage> r#: f32", "r#"],
  [16, "var r#: texture_2d<f32>", "textureLoad(r#, vec2i(), 0).x"],
  [4, "var r#: texture_storage_2d<r32float, read_write>", "textureLoad(r#, vec2i()).x"],
])("a stage allows %i bindings of %s", async (maxCount, declaration, read) => {
  expect(
    await countPipelineErrors(
      compileProgramRecord(createBindingsSource(maxCount, declaration, read)),
    ),
  ).toBe(0);
  const text = createBindingsSource(maxCount + 1, declaration, read);
  expect(getDiagnosticSnippets(text, compileProgram(text).diagnostics)).toEqual([
    ["shader-compile-error", `r${maxCount}`],
  ]);
});

/** A fragment stage that uses every frame binding. */
const createLitFragment = (color: string, declarations: string) => `${declarations}
  @fragment fn shade() -> @location(0) vec4f {
    let up = models[0].matrix[1].xyz * frame.time;
    return vec4f(${color} * ambient_irradiance(up) * env_specular(up, 0) * sun_shadow(up, up), 1);
  }`;

const VERTEX_STAGE = `@vertex fn transformVertex() -> @builtin(position) vec4f {
  return vec4f(ambient_irradiance(vec3f(1)), sun_shadow(vec3f(), vec3f(1)));
}`;

test.each([
  [10, 10, "var<uniform> r#: f32", "r#"],
  [7, 7, "var<storage> r#: f32", "r#"],
  [14, 12, "var r#: texture_2d<f32>", "textureLoad(r#, vec2i(), 0).x"],
])(
  "with the frame bindings, a raw material allows %i and a pass with inputs %i bindings of %s",
  async (rawLimit, passLimit, declaration, read) => {
    const createBody = (count: number) =>
      createBindingsSource(count, declaration, read, createLitFragment);
    const lines = ["at: overlay", "input: color"];
    expect(
      await countPipelineErrors(compileRawRecord("raw", createBody(rawLimit) + VERTEX_STAGE)),
    ).toBe(0);
    const pass = customPass(createPassSource(createBody(passLimit), ...lines));
    expect(await renderFrame(() => {}, [pass])).toEqual({ messages: [] });
    for (const [text, maxCount] of [
      [createRawWgsl("raw", createBody(rawLimit + 1) + VERTEX_STAGE), rawLimit],
      [createRawWgsl("pass", createBody(passLimit + 1), ...lines), passLimit],
    ]) {
      const { diagnostics } = compileShader(text, { raw: true });
      expect(getDiagnosticSnippets(text, diagnostics)).toEqual([
        ["shader-compile-error", `r${maxCount}`],
      ]);
    }
  },
);

describe("an optional storage buffer of the view counts toward the limit", () => {
  const createLitBody = (count: number) => `${createStorageBuffersWgsl(count)}
    @fragment fn shade() -> @location(0) vec4f { return vec4f(entity_light(0, 0, vec3f()).color, sumBuffers()); }`;
  const createSkinnedText = (count: number) =>
    createFragmentWgsl("vec3f(sumBuffers())", SKINNED_VERTEX + createStorageBuffersWgsl(count));

  function drawSkinned(text: string, draw = {}) {
    const geometry = skinnedGeometry({
      positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
      joints: Array(12).fill(0),
      weights: Array(12).fill(0.25),
    });
    const testProgram = program(defineProgram(compileProgramRecord(text)), draw);
    return renderFrame((root) =>
      root.add(skinnedMesh(geometry, testProgram, { joints: [group()] })),
    );
  }

  test("local lights leave six", async () => {
    expect(await drawProgram(compileRawRecord("raw", createLitBody(6) + VERTEX_STAGE))).toEqual({
      messages: [],
    });
    const text = createRawWgsl("raw", createLitBody(7) + VERTEX_STAGE);
    const { diagnostics } = compileShader(text, { raw: true });
    expect(getDiagnosticSnippets(text, diagnostics)).toEqual([["shader-compile-error", "buffer6"]]);
    expect(diagnostics[0].message).toContain("also reads the local lights");
  });

  test("joint matrices leave six", async () => {
    expect(await drawSkinned(createSkinnedText(6))).toEqual({ messages: [] });
    expect(compileProgram(createSkinnedText(7)).diagnostics).toMatchObject([
      { message: expect.stringContaining("also reads joint matrices") },
    ]);
  });

  test("`skinning: true` leaves the fragment stage all seven", async () => {
    const text = createFragmentWgsl("vec3f(sumBuffers())", createStorageBuffersWgsl(7));
    expect(await drawSkinned(text, { skinning: true })).toEqual({ messages: [] });
  });
});

const repeatWithIndex = (count: number, line: string) =>
  Array.from({ length: count }, (_, index) => line.replaceAll("#", `${index}`)).join("\n");

const createVaryingsSource = (count: number, builtins: string) => `
  struct Out { @builtin(position) at: vec4f, ${repeatWithIndex(count, "@location(#) v#: f32,")} }
  @vertex fn transformVertex() -> Out { return Out(); }
  @fragment fn shade(in: Out, ${builtins}) -> @location(0) vec4f { return vec4f(); }`;

const FACING = "@builtin(front_facing) isFront: bool";
const SAMPLES = "@builtin(sample_index) index: u32, @builtin(sample_mask) mask: u32";

const createVertexInputSource = (declarations: string, inputs = "") => `${declarations}
  @vertex fn transformVertex(${inputs}) -> @builtin(position) vec4f { return vec4f(); }
  @fragment fn shade() -> @location(0) vec4f { return vec4f(); }`;

const createModelUniformsSource = (count: number) =>
  createVertexInputSource(
    repeatWithIndex(count, "@group(0) @binding(#) var<uniform> m#: SceneModel;"),
  );

const createStorageTextureSource = (format: string) =>
  createBindingsSource(
    1,
    `var r#: texture_storage_2d<${format}, write>`,
    "f32(textureDimensions(r#).x)",
  );

const createOverrideIndexSource = (index: number) =>
  createFragmentWgsl("vec3f(in.normal[last - 1])", `override last = ${index};`);

const createCameraBindingSource = (number: number) =>
  createFragmentWgsl("vec3f()", `@group(0) @binding(${number}) var<uniform> eye: SceneCamera;`);

test.each([
  ["isFront", createVaryingsSource(15, FACING), createVaryingsSource(16, FACING)],
  ["mask", createVaryingsSource(14, SAMPLES), createVaryingsSource(15, SAMPLES)],
  ["m8", createModelUniformsSource(8), createModelUniformsSource(9)],
  ["eye", createCameraBindingSource(997), createCameraBindingSource(998)],
  [
    "color",
    createVertexInputSource("", "@location(3) color: vec4f"),
    createVertexInputSource("", "@location(3) color: vec4u"),
  ],
  [
    "tangent",
    createVertexInputSource("", "@location(4) tangent: f32"),
    createVertexInputSource("", "@location(4) tangent: i32"),
  ],
  ["r0", createStorageTextureSource("rg32float"), createStorageTextureSource("r8unorm")],
  ["r0", createStorageTextureSource("rgba8snorm"), createStorageTextureSource("bgra8unorm")],
  ["last - 1", createOverrideIndexSource(3), createOverrideIndexSource(4)],
])(
  "a device accepts the valid counterpart of a program with an error at `%s`",
  async (expectedSpan, valid, invalid) => {
    expect(await countPipelineErrors(compileProgramRecord(valid))).toBe(0);
    expect(getDiagnosticSnippets(invalid, compileProgram(invalid).diagnostics)).toEqual([
      ["shader-compile-error", expectedSpan],
    ]);
  },
);

test("a skinned geometry's joints are unsigned", () => {
  expect(
    compileProgram(createVertexInputSource("", "@location(4) joints: vec4u")).diagnostics,
  ).toEqual([]);
  const [{ hint }] = compileProgram(
    createVertexInputSource("", "@location(4) joints: vec4f"),
  ).diagnostics;
  expect(hint).toContain("u32");
});

test("f16 is an optional feature, and the compiler warns about it", () => {
  const { diagnostics, program } = compileProgram(createFragmentWgsl("vec3f()", "enable f16;"));
  expect(diagnostics).toMatchObject([{ severity: "warning", line: 1 }]);
  expect(diagnostics[0].message).toContain("shader-f16");
  expect(program).toBeDefined();
});

test("only some storage formats allow read_write access", () => {
  const text = createBindingsSource(1, "var r#: texture_storage_2d<rgba8unorm, read_write>", "1");
  expect(compileProgram(text).diagnostics[0].message).toContain("r32float");
});

test.each([
  ["texture_depth_2d", "textureSample(map, by, vec2f())"],
  ["texture_2d<u32>", "f32(textureGather(0, map, by, vec2f()).x)"],
])(
  "a sampler used with a %s is non-filtering, and the others are filtering",
  async (type, read) => {
    const record = compileProgramRecord(
      createFragmentWgsl(
        "vec3f(read(exact, (nearest))) * textureSample(colors, blending, in.uv).rgb",
        `@group(1) @binding(0) var nearest: sampler;
      @group(1) @binding(1) var blending: sampler;
      @group(1) @binding(2) var exact: ${type};
      @group(1) @binding(3) var colors: texture_2d<f32>;
      fn read(map: ${type}, by: sampler) -> f32 { return ${read}; }`,
      ),
    );
    expect(record.resources.slice(0, 2).map(({ entry }) => entry.sampler)).toEqual([
      { type: "non-filtering" },
      {},
    ]);
    expect(await countPipelineErrors(record)).toBe(0);
  },
);

test.each([
  ["@compute @workgroup_size(32, 16) fn work() {}", "@workgroup_size(32, 16)"],
  ["override n = 17; @compute @workgroup_size(n, n) fn work() {}", "@workgroup_size(n, n)"],
  [
    "override n = 65; var<workgroup> tile: array<f32, n * n>; @compute @workgroup_size(1) fn work() { tile[0] = 1; }",
    "tile",
  ],
  ["@compute @workgroup_size(1, 1, 65) fn work() {}", "@workgroup_size(1, 1, 65)"],
  [
    "var<workgroup> big: array<vec4f, 1025>; @compute @workgroup_size(1) fn work() { big[0].x = 1; }",
    "big",
  ],
  [
    "struct Out { @location(0) a: vec4f, @builtin(frag_depth) z: f32 } @fragment fn f() -> Out { return Out(); }",
    "z",
  ],
  [
    `//! input: color, depth\n${createPassFragment("textureSample(scene_depth, scene_sampler, uv)")}`,
    "scene_sampler",
  ],
  [createPassFragment("f32(textureDimensions(scene_color).x)"), "scene_color", "//! input:"],
])("a pass that no device can run is a compile error: %s", (body, expectedSpan, hint = "") => {
  const text = createRawWgsl("pass", body, "at: overlay");
  const { diagnostics } = compileShader(text, { raw: true });
  expect(getDiagnosticSnippets(text, diagnostics)).toEqual([
    ["shader-compile-error", expectedSpan],
  ]);
  expect(diagnostics[0].hint).toContain(hint);
});

function createPassFragment(value: string) {
  return `@fragment fn f(@location(0) uv: vec2f) -> @location(0) vec4f { return vec4f(${value}); }`;
}

const IMPORT = 'import { march } from "./lib.wgsl";';

test("a program's imports are outside the sandbox, and a surface's stay inside it", async () => {
  const importedFiles = {
    "lib.wgsl": `var<private> steps: f32;
      fn march(to: f32) -> f32 { while steps < to { steps += 0.1; } if to > 2 { discard; } return steps; }`,
  };
  const text = createFragmentWgsl("vec3f(march(in.uv.x))", IMPORT);
  const compiled = compileProgram(text, createServiceOptions("a.program.wgsl", importedFiles));
  expect(compiled.diagnostics).toEqual([]);
  expect(await countPipelineErrors(compiled.program)).toBe(0);

  const surface = `${IMPORT} fn surface(in: SurfaceInput) -> SurfaceOutput { return surface_default(); }`;
  const { diagnostics } = compileShader(
    surface,
    createServiceOptions("a.shader.wgsl", importedFiles),
  );
  expect(diagnostics.map(({ code }) => code)).toContain("shader-loop-unbounded");
});

test.each([
  "@group(1) @binding(0) var<uniform> march: f32;",
  "override march = 1.0;",
  "@compute @workgroup_size(1) fn march() {}",
])("an imported file cannot declare bindings, overrides or entry points: %s", (library) => {
  const options = createServiceOptions("a.program.wgsl", { "lib.wgsl": library });
  const { diagnostics } = compileProgram(createFragmentWgsl("vec3f()", IMPORT), options);
  expect(getDiagnosticSnippets(library, diagnostics)).toEqual([["shader-forbidden", "march"]]);
});

const TRILINEAR = { minFilter: "linear", magFilter: "linear", mipmapFilter: "linear" };

const createTexture = (format, descriptor = {}) =>
  nullDevice.createTexture({
    size: [4, 4],
    format,
    usage: GPUTextureUsage.TEXTURE_BINDING,
    ...descriptor,
  });

test.each([
  ["texture_2d<f32>", "map", createTexture("rgba16float"), createTexture("r32float")],
  [
    "texture_2d<f32>",
    "map",
    createTexture("r8unorm", { size: [4, 4, 2] }),
    createTexture("r8uint"),
  ],
  [
    "texture_cube<f32>",
    "map",
    createTexture("r8unorm", { size: [4, 4, 6] }),
    createTexture("r8unorm"),
  ],
  ["texture_2d<i32>", "map", createTexture("r8sint"), createTexture("r8sint", { dimension: "3d" })],
  ["texture_depth_2d", "map", createTexture("depth32float"), createTexture("depth24plus-stencil8")],
  ["texture_2d<f32>", "by", { magFilter: "linear" }, { compare: "less" }],
  ["texture_2d<f32>", "by", { ...TRILINEAR, maxAnisotropy: 4 }, { maxAnisotropy: 4 }],
  ["texture_2d<f32>", "by", { lodMinClamp: 2 }, { lodMinClamp: 2, lodMaxClamp: 1 }],
  ["texture_depth_2d", "by", { addressModeU: "repeat" }, { minFilter: "linear" }],
])(
  "with a %s, a `%s` value that would invalidate the frame is rejected",
  async (type, name, valid, invalid) => {
    const coordinates = type.includes("cube") ? "vec3f()" : "vec2f()";
    const record = compileProgramRecord(
      createFragmentWgsl(
        `vec3f(textureGather(${type.includes("depth") ? "" : "0, "}map, by, ${coordinates}).xyz)`,
        `@group(1) @binding(0) var map: ${type}; @group(1) @binding(1) var by: sampler;`,
      ),
    );
    const rejection = expect.stringContaining(`${name} takes`);
    expect(await drawProgram(record, { [name]: valid })).toEqual({
      messages: expect.not.arrayContaining([rejection]),
    });
    expect(await drawProgram(record, { [name]: invalid })).toEqual({
      messages: expect.arrayContaining([rejection]),
    });
  },
);

const createBuffer = (size: number) =>
  nullDevice.createBuffer({ size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE });

test.each([
  ["uniform", createBuffer(2 ** 16), createBuffer(2 ** 16 + 4), "at most 65536"],
  [
    "uniform",
    { buffer: createBuffer(512), offset: 256 },
    { buffer: createBuffer(512), offset: 16 },
    "of 256",
  ],
  [
    "uniform",
    { buffer: createBuffer(512), size: 16 },
    { buffer: createBuffer(512), size: 12 },
    "16 bytes",
  ],
  [
    "storage",
    { buffer: createBuffer(32), size: 32 },
    { buffer: createBuffer(32), size: 36 },
    "inside",
  ],
  ["storage", createBuffer(20), createBuffer(18), "multiple of 4"],
])(
  "a %s buffer range that would invalidate the frame is rejected: %#",
  async (space, valid, invalid, expectedText) => {
    const record = compileProgramRecord(createBindingsSource(1, `var<${space}> r#: vec4f`, "r#.x"));
    expect(await drawProgram(record, { r0: valid })).toEqual({ messages: [] });
    expect(await drawProgram(record, { r0: invalid })).toEqual({
      messages: [expect.stringContaining(expectedText)],
    });
  },
);

test.each([
  ["read", 0, true],
  ["read", 256, true],
  ["read_write", 0, true],
  ["read_write", 256, false],
])(
  "a pass that writes a buffer and also binds it as %s at offset %i is skipped: %s",
  async (access, offset, isSkipped) => {
    const shared = createBuffer(512);
    const shader = createPassSource(
      `@group(1) @binding(0) var<storage, ${access}> before: u32;
    @group(1) @binding(1) var<storage, read_write> after: u32;
    @compute @workgroup_size(1) fn work() { after = before + 1; }`,
      "at: overlay",
    );
    const before = { buffer: shared, offset, size: 4 };
    const pass = customPass(shader, { before, after: { buffer: shared, size: 4 } });
    const expected = isSkipped ? [expect.stringContaining("set to the same resource")] : [];
    expect(await renderFrame(() => {}, [pass])).toEqual({ messages: expected });
  },
);

test("a program that writes a texture which it also reads is not drawn", async () => {
  const record = compileProgramRecord(
    createFragmentWgsl(
      "vec3f(vec2f(textureDimensions(before) + textureDimensions(after)), 0)",
      `@group(1) @binding(0) var before: texture_2d<f32>;
      @group(2) @binding(0) var after: texture_storage_2d<rgba8unorm, write>;`,
    ),
  );
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.STORAGE_BINDING;
  const [before, after] = [0, 1].map(() => createTexture("rgba8unorm", { usage }));
  expect(await drawProgram(record, { before, after })).toEqual({ messages: [] });
  expect(await drawProgram(record, { before, after: before })).toEqual({
    messages: [expect.stringContaining("`before` is set to the same")],
  });
});
