import { describe, expect, test } from "vitest";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, device, renderHdrFrame } from "./test-view.ts";

describe("params", () => {
  const header = [
    "param a: f32 = 0.5",
    "param b: vec2f = (1, 2)",
    "param c: vec3f = (3, 4, 5)",
    "param d: i32 = -6",
    "param e: vec4f = (7, 8, 9, 10)",
    "param f: color = (0.25, 0.5, 1)",
    "param g: bool = true",
  ];

  test.each([
    ["vec3f(params.a, params.b)", [0.5, 1, 2], { a: 2, b: [3, 4] }, [2, 3, 4]],
    ["params.c", [3, 4, 5], { c: [1, 0, 2] }, [1, 0, 2]],
    ["vec3f(f32(-params.d), params.e.xw)", [6, 7, 10], { d: -1, e: [4, 3, 2, 1] }, [1, 4, 1]],
    ["params.f", [0.25, 0.5, 1], { f: "#ff8000" }, [1, 0.2159, 0]],
    ["select(vec3f(2), vec3f(1), params.g)", 1, { g: false }, 2],
  ])("%s", async (expression, initial, values, changed) => {
    const material = createUnlitMaterial(expression, header);
    const { hdr } = await createTestView([createQuad(material)]);
    expectNear((await hdr())(), initial);
    material.set(values);
    expectNear((await hdr())(), changed);
  });
});

describe("instance params", () => {
  const header = [
    "instance a: f32 = 1",
    "instance b: f32 = 2 [0, 4]",
    "instance c: f32 = 3",
    "instance d: f32 = 4",
  ];
  const createInstanceMaterial = () =>
    createUnlitMaterial("vec3f(instance.a, instance.b, instance.c * 8 + instance.d)", header);

  test("are set per mesh", async () => {
    const shared = createInstanceMaterial();
    const left = createQuad(shared, { position: [-1, 0, 0], instance: { b: 0.5 } });
    const right = createQuad(shared, { position: [1, 0, 0] });
    const { hdr } = await createTestView([left, right]);
    expectNear((await hdr())(24), [1, 2, 28]);
    right.set({ d: 1, a: 5 });
    const getPixel = await hdr();
    expect([getPixel(8), getPixel(24)]).toEqual([
      [1, 0.5, 28],
      [5, 2, 25],
    ]);
  });

  test("carry over by name to another material", async () => {
    const node = createQuad(createInstanceMaterial(), { instance: { c: 7 } });
    const other = createUnlitMaterial("vec3f(instance.c, instance.z, 0)", [
      "instance c: f32 = 0",
      "instance z: f32 = 9",
    ]);
    const { hdr } = await createTestView([node]);
    await hdr();
    node.material = other;
    expectNear((await hdr())(), [7, 9, 0]);
  });

  test("are left unchanged by `undefined`, like a material's params", async () => {
    const node = createQuad(createInstanceMaterial(), { instance: { a: 7 } });
    const { hdr, reports } = await createTestView([node]);
    node.set({ a: undefined, b: 3 });
    expectNear((await hdr())(), [7, 3, 28]);
    expect(reports).toEqual([]);
  });

  test.each([[{ a: 9, b: 5 }], [{ a: 9, constructor: 1 }], [{ a: "9" }]])(
    "%j changes nothing, and is reported once",
    async (values) => {
      const node = createQuad(createInstanceMaterial());
      const { hdr, reports } = await createTestView([node]);
      for (const _ of [1, 2]) {
        node.set(values);
        expectNear((await hdr())(), [1, 2, 28]);
      }
      expect(reports.map(({ code }) => code)).toEqual(["render.param.refused"]);
      expect(() => node.set({ a: Number.NaN })).toThrow("test.a must be finite");
    },
  );
});

describe("textures", () => {
  /** Creates a 2x2 texture with red values `reds`, and a 1x1 mip level whose red is 255. */
  function createTexture(reds: number[], format = "rgba8unorm") {
    const { TEXTURE_BINDING, COPY_DST, COPY_SRC } = GPUTextureUsage;
    const usage = TEXTURE_BINDING | COPY_DST | COPY_SRC;
    const texture = device.createTexture({ size: [2, 2], format, mipLevelCount: 2, usage });
    const toBytes = (list: number[]) => Uint8Array.from(list.flatMap((red) => [red, 0, 0, 255]));
    device.queue.writeTexture({ texture }, toBytes(reds), { bytesPerRow: 8 }, [2, 2]);
    device.queue.writeTexture({ texture, mipLevel: 1 }, toBytes([255]), {}, [1, 1]);
    return texture;
  }
  const REDS = [10, 20, 30, 60];

  async function renderRedChannel(expression: string, slot: string, image: unknown) {
    const material = createUnlitMaterial(`vec3f(f32(${expression}))`, [slot]);
    material.set({ image });
    return [(await renderHdrFrame([createQuad(material)]))()[0]];
  }

  describe.each(["texture", "drawTexture"])("a %s slot", (keyword) => {
    test.each([
      ["tex_image(vec2f(0.75, 0.25)).r * 255", 20],
      ["tex_image(vec2f(1.5, -0.25)).r * 255", 45],
      ["tex_image(in.uv * 64).r * 255", 255],
      ["tex_image_lod(vec2f(0.25, 0.75), 0.5).r * 255", (30 + 255) / 2],
      ["tex_image_grad(vec2f(0.25), vec2f(), vec2f()).r * 255", 10],
      ["tex_image_grad(vec2f(0.25), vec2f(2, 0), vec2f(0, 2)).r * 255", 255],
      ["tex_image_load(vec2i(-3, 9)).r * 255", 30],
      ["tex_image_size().y", 2],
    ])("%s", async (expression, expected) => {
      const slot = `${keyword} image: data = "black"`;
      expectNear(await renderRedChannel(expression, slot, createTexture(REDS)), expected, 0.01);
    });
  });

  test.each([
    ["tex_image(vec2f(0.75, 0.25), 0u).r * 255", 20],
    ["tex_image(vec2f(0.75, 0.25), 1u).r * 255", 120],
    ["tex_image_lod(vec2f(0.25), 0, 7u).r * 255", 110],
    ["tex_image_grad(vec2f(0.75), vec2f(), vec2f(), 1u).r * 255", 160],
    ["tex_image_load(vec2i(0, 1), 1u).r * 255", 130],
    ["tex_image_size().x * 10 + tex_image_layers()", 22],
  ])("an array slot: %s", async (expression, expected) => {
    const layers = [createTexture(REDS), createTexture(REDS.map((red) => red + 100))];
    expectNear(
      await renderRedChannel(expression, 'texture image: array(data) = "black"', layers),
      expected,
      0.01,
    );
  });

  test("a built-in normal texture is sampled undecoded, and vertex() can sample it", async () => {
    const header = ['texture bumps: normal = "flat"', "bounds: 2"];
    const lift =
      "fn vertex(in: VertexInput) -> vec3f { return vec3f(0, 0, tex_bumps_lod(in.uv, 0).x); }";
    const material = createUnlitMaterial(
      "vec3f(tex_bumps(in.uv).yz, in.worldPos.z)",
      header,
      {},
      lift,
    );
    expectNear((await renderHdrFrame([createQuad(material)]))(), [128 / 255, 1, 128 / 255]);
  });

  test("each mesh can have its own draw texture, and shares the material's params", async () => {
    const header = ['drawTexture image: data = "black"', "param gain: f32 = 1"];
    const base = createUnlitMaterial("tex_image_load(vec2i()).rrr * params.gain", header);
    const nodes = [51, 102].map((red, side) =>
      createQuad(base.withDrawTextures({ image: createTexture([red, 0, 0, 0]) }), {
        position: [side * 2 - 1, 0, 0],
      }),
    );
    const { hdr } = await createTestView(nodes);
    base.set({ gain: 5 });
    const getPixel = await hdr();
    expectNear([getPixel(8)[0], getPixel(24)[0]], [1, 2]);
  });
});
