import { afterEach, describe, expect, test, vi } from "vitest";
import { customPass, mesh, msaa, plane, program } from "../../renderer/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { definePass } from "../../runtime/internal.ts";
import { registry } from "../../runtime/registry.ts";
import { compileRawRecord, createPassSource, createRawSource } from "../programs/sources.ts";
import { createMaterial, createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, device, renderHdrFrame } from "../renderer/test-view.ts";
import { readBuffer } from "../support/gpu.ts";
import { expectNear } from "../support/vectors.ts";

afterEach(() => registry.imported.rawMaterials.clear());

const createFragmentSource = (color: string, declarations = "") => `${declarations}
  @fragment fn fragment_main(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    return ${color};
  }`;

const createPass = (at: string, color: string, ...lines: string[]) =>
  customPass(createPassSource(createFragmentSource(color), `at: ${at}`, ...lines));

const SCENE_COLOR = "textureSample(scene_color, scene_sampler, uv)";

test("an imported raw material is prewarmed, reads the frame uniforms, and uses one draw call", async () => {
  const shader = createRawSource(`
    @group(1) @binding(0) var<uniform> gain: f32;
    struct Out { @builtin(position) at: vec4f, @location(0) color: vec3f }
    @vertex fn vertex_main(@location(0) p: vec3f, @location(6) color: vec4f, @location(7) entity: u32) -> Out {
      let model = models[entity];
      return Out(frame.viewProjection * model.matrix * vec4f(p, 1), color.rgb * model.tint.rgb);
    }
    @fragment fn fragment_main(in: Out) -> @location(0) vec4f { return vec4f(in.color * gain * frame.time, 1); }`);
  const { hdr, view, runtime } = await createTestView([]);
  const rawProgram = program(shader).set({ gain: 2 });
  const shape = plane({ width: 2, height: 2 });
  view.root.add(
    mesh(shape, rawProgram, { position: [-1, 0, 0], tint: [1, 0, 0] }),
    mesh(shape, rawProgram, { position: [1, 0, 0], tint: [0, 1, 0] }),
  );
  const getPixel = await hdr(3);
  expect([getPixel(4, 4), getPixel(28, 4)]).toEqual([
    [6, 0, 0],
    [0, 6, 0],
  ]);
  expect([view.stats.draws, runtime.stats.createdAfterLoad]).toEqual([1, 0]);
});

describe.each([
  ["one sample", []],
  ["MSAA", [msaa()]],
])("with %s", (_, use) => {
  test("afterOpaque reads the opaque scene and its depth, and blended meshes draw over it", async () => {
    const depth = "textureLoad(scene_depth, vec2u(pixel.xy), 0)";
    const color = `vec4f(${SCENE_COLOR}.r * 2, select(linear_depth(${depth}), -1, ${depth} == 1), 0, 1)`;
    const glow = createMaterial(["model: unlit", "blend: add"], "s.emission = vec3f(0, 0, 1);");
    const nodes = [
      mesh(plane(), createUnlitMaterial("vec3f(1, 0, 0)")),
      createQuad(glow, { position: [0, 0, 1] }),
    ];
    const getPixel = await renderHdrFrame(nodes, {
      use: [...use, createPass("afterOpaque", color, "input: color, depth")],
    });
    expectNear(getPixel(), [2, 5, 1], 0.01);
    expectNear(getPixel(1, 1), [0, -1, 1]);
  });
});

test("passes run in insertion point order and blend with premultiplied alpha", async () => {
  const use = [
    createPass("overlay", "vec4f(0, 0, 0.5, 0.5)"),
    createPass("afterTonemap", `vec4f(${SCENE_COLOR}.grb, 1)`, "input: color"),
    createPass("beforeTonemap", "vec4f(0.2158605, 0, 0, 1)"),
  ];
  const { display, runtime } = await createTestView([], { use });
  // The linear red is 128 in sRGB. The swizzle moves it to green, and the overlay halves it.
  expectNear((await display())(), [0, 64, 128], 0.02);
  use[0].enabled = false;
  expectNear((await display())(), [0, 128, 0], 0.01);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("a pass that reads scene color preserves it where the output alpha is 0", async () => {
  const use = [
    createPass(
      "overlay",
      `select(vec4f(), vec4f(${SCENE_COLOR}.gbr, 1), uv.x < 0.5)`,
      "input: color",
    ),
  ];
  const getPixel = await (await createTestView([], { use, background: "#800000" })).display();
  expectNear([...getPixel(4, 4), ...getPixel(28, 4)], [0, 0, 128, 128, 0, 0], 0.01);
});

test.each(["afterOpaque", "beforeTonemap", "afterTonemap", "overlay"])(
  "a compute pass at %s dispatches the target size over 8, or the setDispatch() counts",
  async (at) => {
    const source = createPassSource(
      `@group(1) @binding(0) var<storage, read_write> count: atomic<u32>;
      @compute @workgroup_size(1) fn compute_main() { atomicAdd(&count, u32(frame.position.z)); }`,
      `at: ${at}`,
    );
    const { STORAGE, COPY_SRC } = GPUBufferUsage;
    const count = device.createBuffer({ size: 4, usage: STORAGE | COPY_SRC });
    const pass = customPass(source, { count });
    const { view } = await createTestView([], { use: [pass] });
    view.render();
    pass.setDispatch(1, 3);
    view.render();
    expect(new Uint32Array(await readBuffer(device, count))[0]).toBe((4 * 4 + 3) * 5);
    expect(() => pass.setDispatch(0.5)).toThrow(RangeError);
  },
);

test("a buffer binding accepts an ArrayBuffer of up to 64 KiB", async () => {
  const declaration = "@group(1) @binding(0) var<storage> list: array<f32>;";
  const body = createFragmentSource("vec4f(vec3f(f32(arrayLength(&list))), 1)", declaration);
  const pass = customPass(createPassSource(body, "at: beforeTonemap"));
  const { hdr, reports } = await createTestView([], { use: [pass] });
  pass.set({ list: new ArrayBuffer(65_536) }).set({ list: new ArrayBuffer(65_540) });
  expect((await hdr())()[0]).toBe(16_384);
  expect(reports).toMatchObject([{ code: "render.param.refused" }]);
});

test("a file for another renderer, or of another kind, is rejected", () => {
  const record = compileRawRecord("pass", createFragmentSource("vec4f()"), "at: overlay");
  expect(() => customPass(definePass({ ...record, renderers: ["hd"] }))).toThrow("`standard`");
  expect(() => program(definePass(record))).toThrow(TypeError);
});

test("a hot reload can change a pass's code and insertion point", async () => {
  const defineVersion = (at: string, color: string) =>
    hot.definePass("flash", compileRawRecord("pass", createFragmentSource(color), `at: ${at}`));
  const { hdr, runtime } = await createTestView([], {
    use: [customPass(defineVersion("beforeTonemap", "vec4f(1)"))],
  });
  defineVersion("afterOpaque", "vec4f(2, 0, 0, 1)");
  expect((await hdr())()).toEqual([1, 1, 1]);
  await vi.waitFor(async () => expect((await hdr())()).toEqual([2, 0, 0]), 20_000);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("the prewarm does not run a pass that writes to a buffer", async () => {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
  const count = device.createBuffer({ size: 4, usage });
  const declaration = "@group(1) @binding(0) var<storage, read_write> count: atomic<u32>;";
  const shader = createPassSource(
    createFragmentSource("vec4f(f32(atomicAdd(&count, 1)))", declaration),
    "at: overlay",
  );
  const { view } = await createTestView([], { use: [customPass(shader, { count })] });
  view.render();
  expect(new Uint32Array(await readBuffer(device, count))[0]).toBe(32 * 32);
});

test("on an sRGB target a pass reads, returns and blends display color, as on any other", async () => {
  const use = [
    createPass("afterTonemap", `vec4f(${SCENE_COLOR}.r + 0.4, 0.2, 0, 1)`, "input: color"),
    createPass("overlay", "vec4f(0, 0, 0.2, 0.5)"),
  ];
  for (const format of ["rgba8unorm", "rgba8unorm-srgb"]) {
    const { display } = await createTestView([], { use, format, background: "#660000" });
    expectNear((await display())(), [102, 25.5, 51], 0.03);
  }
});
