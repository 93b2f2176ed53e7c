/** Compares fallback surfaces with the GPU's average over every pixel of the same sample quad. */

import { afterAll, expect, test } from "vitest";
import { generateShaders } from "../../bench/workloads/shaders.ts";
import { createFallbackEvaluator } from "../../compiler/fallback/fallback.ts";
import * as chunks from "../../prelude/generated/chunks.ts";
import { createRuntime } from "../../runtime/index.ts";
import { compileValidShader } from "../support/compile.ts";
import { readBuffer, requestDevice } from "../support/gpu.ts";
import { defineFamilyFromRecord } from "../support/records.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const SIZE = 32;
const OUTPUT_COUNT = 9;

/** Entry points that rasterize the sample quad and write each pixel's outputs to a buffer. */
const SAMPLE_QUAD_FEATURE = [
  {
    name: "pl_vertex",
    code: `@vertex fn pl_vertex(@builtin(vertex_index) i: u32, @builtin(instance_index) row: u32) -> Card {
        return Card(vec4f(vec2f(vec2u(i & 1, i >> 1)) * 4 - 1, 0, 1), row);
      }
      struct Card { @builtin(position) position: vec4f, @location(0) @interpolate(flat) row: u32 }`,
    uses: [],
  },
  {
    name: "pl_fragment",
    code: `@group(0) @binding(0) var<storage, read_write> pixels: array<array<f32, ${OUTPUT_COUNT}>>;
      @fragment fn pl_fragment(card: Card) -> @location(0) vec4f {
        pl_row = card.row;
        let uv = card.position.xy / ${SIZE};
        let at = vec3f(uv, 0);
        let up = vec3f(0, 0, 1);
        let s = surface(SurfaceInput(uv, uv, at, at, up, vec4f(1, 0, 0, 1), up, vec4f(1), uv, 0, true, 0.5, vec3f(), 0, 0.5, vec4f(1), dpdx(at), dpdy(at)));
        let color = max(s.baseColor, vec3f());
        let glow = max(s.emission, vec3f());
        pixels[u32(card.position.y) * ${SIZE} + u32(card.position.x)] =
          array(color.r, color.g, color.b, saturate(s.opacity), glow.r, glow.g, glow.b, saturate(s.roughness), saturate(s.metallic));
        return vec4f();
      }`,
    uses: [chunks.surface, chunks.pl_row],
  },
];

const device = await requestDevice();
afterAll(() => device.destroy());

async function computeGpuAverage(family, values) {
  const size = SIZE * SIZE * OUTPUT_COUNT * 4;
  const pixels = device.createBuffer({
    size,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
  });
  const target = device.createTexture({
    size: [SIZE, SIZE],
    format: "rgba8unorm",
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const runtime = createRuntime(device, { onReport: (report) => expect.fail(report.message) });
  const layout = runtime.layout([
    { binding: 0, visibility: GPUShaderStage.FRAGMENT, buffer: { type: "storage" } },
  ]);
  const group = device.createBindGroup({
    layout,
    entries: [{ binding: 0, resource: { buffer: pixels } }],
  });
  const pass = runtime.addPass({
    layout,
    bindGroup: () => group,
    targets: [{ format: target.format }],
    features: [SAMPLE_QUAD_FEATURE],
    buffers: { static: [] },
    primitive: { cullMode: "none" },
  });
  const material = defineFamilyFromRecord(family.record).material(values);
  await runtime.prewarm({ materials: [material] });
  runtime.update();

  const encoder = device.createCommandEncoder();
  const renderPass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  const draw = pass.draw(material);
  renderPass.setBindGroup(0, group);
  runtime.bind(renderPass, draw);
  renderPass.draw(3, 1, 0, draw.row);
  renderPass.end();
  device.queue.submit([encoder.finish()]);
  const sums = Array(OUTPUT_COUNT).fill(0);
  for (const [index, value] of new Float32Array(await readBuffer(device, pixels)).entries()) {
    sums[index % OUTPUT_COUNT] += Number.isFinite(value) ? value : 0;
  }
  runtime.dispose();
  return sums.map((sum) => sum / (SIZE * SIZE));
}

async function expectNearGpu(source, values = {}) {
  const family = compileValidShader(source);
  const fallback = createFallbackEvaluator(family)(values);
  const errors = (await computeGpuAverage(family, values)).map((average, index) =>
    Math.abs(average - fallback[index]),
  );
  expect(Math.max(...errors), `${fallback} is off by ${errors}`).toBeLessThanOrEqual(0.05);
}

const PREAMBLE = `//! param scale: f32 = 3
//! param count: i32 = 2
//! param on: bool = true
//! texture grain: data = "builtin:noise"
//! texture stack: array(color) = "white"
struct Pair { first: vec2f, rest: array<f32, 3> }
const STEPS = array(0.1, 0.9, 0.4, 0.7);
fn bump(value: ptr<function, f32>) -> bool { *value += 0.25; return true; }
fn ring(radius: f32) -> f32 {
  for (var i = 1; i <= 4; i++) { if radius < f32(i) * 0.2 { return f32(i) / 4; } }
  return 0;
}`;

test.each([
  "s.baseColor = vec3f(in.uv * in.uv, params.scale / 4); s.metallic = f32(params.on);",
  "let cell = vec2u(in.uv * 32); s.roughness = f32((cell.x ^ cell.y) & 1); s.metallic = f32(cell.x % 4 == 0);",
  "s.baseColor = vec3f(noise2(in.uv * params.scale), fbm3(in.worldPos * 5, params.count), hash21(in.uv));",
  "s.emission = voronoi2(in.uv * 4) * 3 + hash33(floor(in.objectPos * 2));",
  "s.emission = vec3f(8 * smoothstep(0.2, 0.1, distance(in.uv, vec2f(0.3))));",
  "if in.uv.x < 0.25 { s.metallic = 1; return s; } else if in.uv.y < 0.5 { s.opacity = 0; } s.roughness = 1;",
  "s.roughness = ring(length(in.uv));",
  "var i = 0; for (i = 0; i < 8; i++) { if i == 1 { continue; } if f32(i) > in.uv.x * 8 { break; } s.metallic += 0.1; } s.opacity = f32(i) / 8;",
  "switch i32(in.uv.x * 4) { case 0, 2 { s.metallic = 1; } case 1 { if in.uv.y > 0.5 { break; } s.opacity = 0; } default { s.roughness = 0; } }",
  "var p: Pair; let i = i32(in.uv.y * 3); p.rest[i] = STEPS[i32(in.uv.x * 4)]; p.first.y = 1; s.baseColor = vec3f(p.first.y, p.rest[0], p.rest[i]);",
  "let went = in.uv.x > 0.5 && bump(&s.metallic); let p = &s.baseColor; p.g = f32(went || in.uv.y > 0.5);",
  "let m = mat2x2f(in.uv, vec2f(0.5, 0.25)); s.baseColor = vec3f(m * in.uv, abs(determinant(m * m))); s.metallic = normalize(in.uv).x;",
  "s.metallic = unpack4x8unorm(pack4x8unorm(in.uv.xyxy)).y; s.roughness = modf(in.uv.x * 1.5).fract; s.opacity = f32(countOneBits(u32(in.uv.x * 32))) / 5;",
  "let grid = abs(fract(in.uv * 4) - 0.5) / fwidth(in.uv * 4); s.metallic = 1 - min(min(grid.x, grid.y), 1); s.opacity = aa_step(0.3, in.uv.x);",
  "s.baseColor = step(vec3f(0.55), tex_grain(in.uv * params.scale).rgb); s.metallic = tex_grain_load(vec2i(in.uv * 16)).a;",
  "s.baseColor = tex_stack(in.uv, u32(in.uv.x * 3)).rgb; s.metallic = f32(tex_stack_layers()) / 4;",
  "s.emission = vec3f(sqrt(in.uv.x - 0.5), 1 / in.time, -1);",
])("%s", async (body) => {
  await expectNearGpu(createSurfaceShader(body, PREAMBLE), { stack: ["builtin:noise", "black"] });
});

test.each(generateShaders(25, 7))(
  "the generated shader $name",
  ({ source, generateValues: values }) => expectNearGpu(source, values()),
);

test("interleaved evaluations of materials from one or two families are independent", () => {
  const [a, b] = ["params.scale * in.uv.x * noise2(in.uv)", "params.scale * 0.1 + 0.3"].map(
    (value) => compileValidShader(createSurfaceShader(`s.emission = vec3f(${value});`, PREAMBLE)),
  );
  const [evaluateA, evaluateB] = [createFallbackEvaluator(a), createFallbackEvaluator(b)];
  for (const scale of [1, 4, 0.5]) {
    expect([evaluateA({ scale }), evaluateB({ scale })]).toEqual([
      createFallbackEvaluator(a)({ scale }),
      createFallbackEvaluator(b)({ scale }),
    ]);
  }
  expect(evaluateB()).toEqual([0.5, 0.5, 0.5, 1, 0.6, 0.6, 0.6, 0.5, 0]);
});

test("an image is read from its thumbnail, as sRGB in a color slot", () => {
  const header = '//! texture a: color = "grey.png"\n//! texture b: data = "grey.png"';
  const family = compileValidShader(
    createSurfaceShader(
      "s.baseColor = vec3f(tex_a(in.uv).r, tex_b(in.uv).r, f32(tex_a_size().y) / 1000);",
      header,
    ),
  );
  const thumbnail = { size: 2, bytes: new Uint8Array(16).fill(128), width: 64, height: 250 };
  expect(createFallbackEvaluator(family, () => thumbnail)().slice(0, 3)).toEqual([0.22, 0.5, 0.25]);
});

test("a surface with exponentially many branches falls back to surface_default()", () => {
  const levels = Array.from(
    { length: 40 },
    (_, i) =>
      `fn g${i + 1}(x: f32) -> f32 { if x > 0.5 { return g${i}(x - 1); } else { return g${i}(x * 2); } }`,
  );
  const family = compileValidShader(
    createSurfaceShader(
      "s.metallic = g40(in.uv.x);",
      `fn g0(x: f32) -> f32 { return x; }${levels.join("")}`,
    ),
  );
  expect(createFallbackEvaluator(family)()).toEqual([0.5, 0.5, 0.5, 1, 0, 0, 0, 0.5, 0]);
});

test("a surface with exponentially large values falls back to surface_default()", () => {
  const structs = Array.from(
    { length: 12 },
    (_, i) => `struct S${i + 1} { a: S${i}, b: S${i}, c: S${i}, d: S${i} }`,
  );
  const bodies = [
    "let big = S12(); let copy = array(big)[i32(in.uv.x)];",
    "s.metallic = TABLE[i32(in.uv.x)][i32(in.uv.y)];",
  ];
  const preamble = `const TABLE = array<array<f32, 20000>, 20000>(); struct S0 { x: f32 }${structs.join("")}`;
  for (const body of bodies) {
    const family = compileValidShader(createSurfaceShader(`s.roughness = 1; ${body}`, preamble));
    expect(createFallbackEvaluator(family)()).toEqual([0.5, 0.5, 0.5, 1, 0, 0, 0, 0.5, 0]);
  }
});
