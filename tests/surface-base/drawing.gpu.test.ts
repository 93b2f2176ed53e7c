import { DirectionalLight } from "three/webgpu";
import { describe, expect, test } from "vitest";
import {
  emitter,
  group,
  particles,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { setGlobals } from "../../runtime/index.ts";
import { particlesMesh } from "../../runtime/internal.ts";
import { createMatteMaterial, createQuad } from "../renderer/test-materials.ts";
import { createSunOptions, createTestView, device, renderHdrFrame } from "../renderer/test-view.ts";
import { compileValidStock } from "../stock/compile.ts";
import { createStockMaterial, createTestTexture } from "../stock/draw.ts";
import { compileFamily } from "../support/records.ts";
import { createLightingFunctions, createPostLighting } from "../support/shaders.ts";
import { uploadTexture } from "../support/uploads.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad as createThreeQuad, renderObjects, setPosition } from "../three/harness.ts";
import { ALL_MAPS, createBaseFamily, defineBaseMaterial } from "./materials.ts";

const SUN = [0.4, 0.2, 1];
const UNLIT = { shading: "unlit" };
const identity = createBaseFamily();

const createGrayTexture = (byte: number) => uploadTexture(device, 1, [byte, byte, byte, 255]);
/** Opaque red on the left, and transparent green on the right. */
const createSplitTexture = () =>
  createTestTexture([
    [255, 0, 0, 255],
    [255, 0, 0, 255],
    [0, 255, 0, 0],
    [0, 255, 0, 0],
  ]);

test("an unchanged base draws the same pixels as the stock material", async () => {
  const noise = Object.fromEntries(Object.keys(ALL_MAPS).map((key) => [key, "builtin:noise"]));
  const cases = [
    { baseColor: "#c08040", roughness: 0.4, metallic: 0.5, emissive: [0, 0, 1], clearcoat: 1 },
    { ...noise, uvScale: [9, 2], normalScale: 2, occlusionStrength: 0.5, sheen: 0.5 },
    { baseColorTexture: "builtin:noise", alphaMode: "MASK", alphaCutoff: 0.4, doubleSided: true },
    { baseColor: [0.2, 0.4, 1, 0.3], alphaMode: "BLEND", roughness: 0.3 },
    { baseColorTexture: "builtin:noise", emissive: [0.5, 0, 0], ...UNLIT },
  ];
  // Its own params and slot move the base's, and have a sampler without anisotropy.
  const offsetIdentity = createBaseFamily(
    "s.baseColor *= tex_mask(in.uv).rgb * params.gain;",
    'param gain: f32 = 1; texture mask: data = "white"',
  );
  const rows = cases.map((keys) =>
    [
      createStockMaterial(compileValidStock(keys)),
      defineBaseMaterial(identity, keys),
      defineBaseMaterial(offsetIdentity, keys),
    ].map((material) => createQuad(material, { tint: [1, 0.5, 1] })),
  );
  const { hdr, view, runtime } = await createTestView([], { sun: { direction: SUN } });
  const renderAlone = async (quad) => {
    view.root.add(quad);
    const pixels = (await hdr()).all();
    quad.remove();
    return pixels;
  };
  const empty = (await hdr()).all();
  for (const [stock, ...quads] of rows) {
    const expected = await renderAlone(stock);
    expect(expected).not.toEqual(empty);
    for (const quad of quads) expect(await renderAlone(quad)).toEqual(expected);
  }
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("without stock keys it is the default surface", async () => {
  const family = createBaseFamily("s.baseColor.g = s.roughness / 2;", "model: unlit");
  const getPixel = await renderHdrFrame([createQuad(defineBaseMaterial(family, {}))]);
  expectNear(getPixel(), [0.5, 0.25, 0.5]);
});

test("a shader can call it twice, with other UVs", async () => {
  const family = createBaseFamily(
    "var moved = in; moved.uv.x += 0.5; s.baseColor += surface_base(moved).baseColor / 4;",
  );
  const material = defineBaseMaterial(family, { baseColorTexture: "white", ...UNLIT });
  material.set({ baseColorTexture: createSplitTexture() });
  const getPixel = await renderHdrFrame([createQuad(material)]);
  expectNear([...getPixel(8), ...getPixel(24)], [1, 0.25, 0, 0.25, 1, 0]);
});

test("`samplers` applies to a slot of the base, and not to the shader's of that name", async () => {
  const family = createBaseFamily(
    "s.baseColor.b = tex_baseColorTexture(in.uv + vec2f(1, 0)).r;",
    'texture baseColorTexture: color = "white"',
  );
  const material = defineBaseMaterial(family, {
    baseColorTexture: "white",
    uvOffset: [1, 0],
    samplers: { "base.baseColorTexture": { wrap: "clamp" } },
    ...UNLIT,
  });
  const texture = createSplitTexture();
  material.set({ baseColorTexture: texture, "base.baseColorTexture": texture });
  expectNear((await renderHdrFrame([createQuad(material)]))(8), [0, 1, 1]);
});

test("set() changes both values of a shared name, and a clone is independent", async () => {
  const family = createBaseFamily(
    "s.baseColor = vec3f(s.roughness, params.roughness, s.metallic);",
    "param roughness: f32 = 0",
  );
  const keys = { params: { roughness: 0.125 }, roughness: 0.75, ...UNLIT };
  const material = defineBaseMaterial(family, keys);
  const { hdr } = await createTestView([createQuad(material)]);
  material.clone().set({ metallic: 1 });
  expectNear((await hdr())(), [0.75, 0.125, 0]);
  material.set({ roughness: 0.25, "base.roughness": 0.5, metallic: 1 });
  expectNear((await hdr())(), [0.5, 0.25, 1]);
});

test("the most slots that are allowed draw with params, globals and shadows", async () => {
  const indices = [0, 1, 2, 3, 4, 5];
  const family = createBaseFamily(
    `let sum = ${indices.map((n) => `tex_slot${n}(in.uv).r * ${n + 1}`).join(" + ")};
    s.emission += vec3f(0, sum + tex_cell(in.uv).r, globals.baseLevel * f32(params.count));`,
    `param count: i32 = 3; global baseLevel: f32 = 0; drawTexture cell: data = "white";
    ${indices.map((n) => `texture slot${n}: data = "white"`).join(";")}`,
  );
  const material = defineBaseMaterial(family, { ...ALL_MAPS, emissive: [1, 0, 0], ...UNLIT });
  material.set({
    ...Object.fromEntries(indices.map((n) => [`slot${n}`, n % 2 ? "white" : "black"])),
    baseColorTexture: "black",
    emissiveTexture: createGrayTexture(51),
  });
  setGlobals({ baseLevel: 0.5 });
  const getPixel = await renderHdrFrame([createQuad(material)], {
    use: [shadows({ cascades: 1, size: 16 })],
  });
  expectNear(getPixel(), [0.2, 2 + 4 + 6 + 1, 1.5]);
});

test("an unlit base turns off stylized lighting, and keeps post_lighting()", async () => {
  const family = createBaseFamily(
    "",
    "model: stylized; postLighting: on",
    createLightingFunctions("vec3f(9)") + createPostLighting("color.bgr * 2"),
  );
  const material = defineBaseMaterial(family, { baseColor: [1, 0.5, 0], ...UNLIT });
  expectNear((await renderHdrFrame([createQuad(material)]))(), [0, 1, 2]);
});

test("a masked base cuts its shadow", async () => {
  const leaf = defineBaseMaterial(identity, { baseColorTexture: "white", alphaMode: "MASK" });
  leaf.set({ baseColorTexture: createSplitTexture() });
  // The leaf is outside the view, and the sun projects it onto the whole floor.
  const nodes = [createQuad(createMatteMaterial()), createQuad(leaf, { position: [0, 3, 3] })];
  const getPixel = await renderHdrFrame(nodes, {
    ...createSunOptions([0, 1, 1]),
    use: [shadows({ cascades: 1, size: 256, distance: 10 })],
  });
  expectNear([getPixel(8)[0], getPixel(24)[0]], [0, Math.SQRT1_2], 0.02);
});

test("materials that differ only in their values share pipelines", async () => {
  const getPipelineCount = async (keySets: object[]) => {
    const family = createBaseFamily();
    const quads = keySets.map((keys) => createQuad(defineBaseMaterial(family, keys)));
    return (await createTestView(quads)).runtime.stats.pipelines;
  };
  const expected = await getPipelineCount([{ normalTexture: "flat" }]);
  expect(expected).toBeGreaterThan(0);
  expect(await getPipelineCount([ALL_MAPS, { ormTexture: "white", clearcoat: 1 }])).toBe(expected);
});

describe("other meshes and hosts", () => {
  const swapped = createBaseFamily("s.baseColor = s.baseColor.bgr;");
  const keys = { baseColor: [1, 0.5, 0.25], baseColorTexture: "white", ...UNLIT };

  test("a skinned mesh", async () => {
    const shape = skinnedGeometry({
      positions: [-4, -2, 0, 4, -2, 0, 0, 4, 0],
      joints: Array(12).fill(0),
      weights: Array(12).fill(0.25),
    });
    const joint = group();
    const node = skinnedMesh(shape, defineBaseMaterial(swapped, keys), { joints: [joint] });
    expectNear((await renderHdrFrame([node.add(joint)], { use: [skinning()] }))(), [0.25, 0.5, 1]);
  });

  test("a particle", async () => {
    const blended = { ...keys, alphaMode: "BLEND", opacity: 0.5, meshes: ["particles"] };
    const material = defineBaseMaterial(swapped, blended, [particlesMesh]);
    const sprite = { start: 0, bursts: [{ count: 1 }], velocity: [0, 0, 0], size: 2, opacity: 1 };
    const { hdr } = await createTestView([emitter({ ...sprite, material })], {
      use: [particles()],
      background: [0, 0, 0],
    });
    expectNear((await hdr(0.5))(), [0.125, 0.25, 0.5], 0.01);
  });

  test("three.js", async () => {
    const family = compileFamily(`//! texture tint: data = "white"
      fn surface(in: SurfaceInput) -> SurfaceOutput {
        var s = surface_base(in);
        s.baseColor = s.baseColor.bgr * tex_tint(in.uv).rgb * f32(QUALITY);
        s.specular = 0;
        return s;
      }`);
    const maps = { ...ALL_MAPS, metallic: 0, emissive: [0.5, 0, 0] };
    const material = defineBaseMaterial(family, { ...maps, baseColor: [1, 0.5, 0.25] });
    const light = setPosition(new DirectionalLight(0xffffff, Math.PI), 0, 0, 1);
    const getPixel = await renderObjects([createThreeQuad(material), light]);
    expectNear(getPixel(16, 16), [0.75, 0.5, 1], 0.02);
  });
});
