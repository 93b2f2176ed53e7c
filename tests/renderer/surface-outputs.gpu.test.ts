import { describe, expect, test } from "vitest";
import {
  emitter,
  fog,
  ground,
  mesh,
  msaa,
  particles,
  perspectiveCamera,
  shadows,
} from "../../renderer/index.ts";
import { defineMaterial, particlesMesh } from "../../runtime/internal.ts";
import { createLightingFunctions, createPostLighting } from "../support/shaders.ts";
import { expectNear, normalizeVector } from "../support/vectors.ts";
import { createFamily, createMaterial, createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createSunOptions, createTestView, renderHdrFrame } from "./test-view.ts";

const MATTE = "s.baseColor = vec3f(0.5); s.specular = 0;";

describe("post_lighting()", () => {
  const createGradedQuad = (header: string[], body = MATTE, code = "") =>
    createQuad(
      createMaterial(
        [...header, "postLighting: on"],
        `${body} s.emission.r = 0.25;`,
        {},
        code + createPostLighting("color.grb * vec3f(1, 2, in.normal.z * 3)"),
      ),
    );

  test.each([
    // The sun is 60 degrees from the normal, so the diffuse term is 0.5 * 0.5.
    [["model: lit"], "", [0.25, 1, 0.75]],
    [["model: unlit"], "", [0.5, 1.5, 1.5]],
    [["model: unlit", "blend: add"], "", [0, 0.5, 0]],
    [["model: stylized"], createLightingFunctions("l.color"), [1, 2.5, 3]],
  ])("changes the color of %j", async (header, code, expected) => {
    const options = createSunOptions([Math.sqrt(3), 0, 1]);
    expectNear(
      (await renderHdrFrame([createGradedQuad(header, MATTE, code)], options))(),
      expected,
    );
  });

  test("runs before fog, and a mask with it casts shadows", async () => {
    const node = createGradedQuad(["model: unlit", "blend: mask"]);
    const use = [fog({ color: [0, 0, 0], density: 0.1 }), shadows({ cascades: 1, size: 16 })];
    const expected = [0.5, 1.5, 1.5].map((channel) => channel * Math.exp(-0.5));
    expectNear((await renderHdrFrame([node], { use }))(), expected);
  });

  test("its result is sanitized", async () => {
    const code = createPostLighting("vec3f(1 / (in.time - 0.5), -1, 1)");
    const node = createQuad(createMaterial(["postLighting: on"], "", {}, code));
    expectNear((await (await createTestView([node])).hdr(0.5))(), [0, 0, 1]);
  });
});

describe("lobes", () => {
  const KEYS = { clearcoat: 0.75, clearcoatRoughness: 0.5, sheen: 0.25 };
  const renderSurface = async (body: string, keys = {}) => {
    const node = createQuad(createMaterial([], body, keys), { rotation: [0, 1, 0] });
    return (await renderHdrFrame([node], { sun: { direction: [0.9, 0.1, -0.4] } }))();
  };

  test("sheen mixes the diffuse color toward white at a grazing angle", async () => {
    const node = createQuad(createMaterial([], `${MATTE} s.sheen = 0.8;`), {
      rotation: [0, Math.PI / 3, 0],
    });
    const pixel = (await renderHdrFrame([node], createSunOptions([Math.sqrt(3), 0, 1])))();
    expectNear(pixel, 0.5 + 0.5 * 0.8 * 0.5 ** 3);
  });

  test.each([
    ["s.clearcoat = 0.75; s.clearcoatRoughness = 0.5; s.sheen = 0.25;", {}, KEYS],
    ["s.clearcoat *= 0.5; s.sheen *= 8;", KEYS, { ...KEYS, clearcoat: 0.375, sheen: 1 }],
    [
      "s.clearcoatRoughness += 0.25; s.sheen = -1;",
      KEYS,
      { ...KEYS, clearcoatRoughness: 0.75, sheen: 0 },
    ],
  ])("`%s` on %j draws like the keys %j", async (body, keys, expectedKeys) => {
    const expected = await renderSurface("", expectedKeys);
    expect(expected).not.toEqual(await renderSurface("", keys));
    expectNear(await renderSurface(body, keys), expected);
  });
});

test.each([
  ["s.transmissionColor = vec3f(1, 0.5, -1);", [0.4, 0.2, 0]],
  ["s.transmissionColor.r *= 2;", [0.8, 0.4, 0.4]],
])("`%s` tints the transmitted light", async (body, expected) => {
  const node = createQuad(createMaterial([], `${MATTE} s.transmission = 0.8; ${body}`));
  expectNear((await renderHdrFrame([node], createSunOptions([0, 0, -1])))(), expected);
});

describe("depthOffset", () => {
  const createWall = () => createQuad(createUnlitMaterial("vec3f(0, 1, 0)"), { scale: 4 });
  /** The left half moves to just in front of the wall, and the right half to just behind it. */
  const BODY =
    "s.baseColor = vec3f(); s.emission.r = 1; s.depthOffset = select(0.95, 1.05, in.uv.x < 0.5);";

  test.each([
    ["an orthographic camera", [], () => ({})],
    [
      "a perspective camera",
      [],
      () => ({ camera: perspectiveCamera({ position: [0, 0, 5], fov: 20 }) }),
    ],
    ["a mask under MSAA", ["blend: mask"], () => ({ use: [msaa()] })],
    ["a depth prepass", ["blend: blend", "depthWrite: prepass"], () => ({})],
  ])("is in meters toward the camera, with %s", async (_, header, createOptions) => {
    const node = createQuad(createMaterial(["model: unlit", ...header], BODY), {
      position: [0, 0, -1],
    });
    const getPixel = await renderHdrFrame([createWall(), node], createOptions());
    expect([getPixel(12), getPixel(20)]).toEqual([
      [1, 0, 0],
      [0, 1, 0],
    ]);
  });

  test("a mask under MSAA keeps its coverage", async () => {
    // The cutoff is at the center of column 16, which covers half of its samples.
    const body = "s.baseColor = vec3f(1); s.opacity = in.uv.x - 1.0 / 64; s.depthOffset = 1;";
    const node = createQuad(createMaterial(["model: unlit", "blend: mask"], body));
    const getPixel = await renderHdrFrame([node], { use: [msaa()] });
    expectNear(
      [15, 16, 17].map((column) => getPixel(column)[0]),
      [0, 0.5, 1],
    );
  });

  test.each([
    ["1 / (in.time - 0.5)", [0, 1, 0]],
    ["1e38", [1, 0, 0]],
  ])("%s gives a valid depth", async (offset, expected) => {
    const material = createMaterial(["model: unlit"], `${BODY} s.depthOffset = ${offset};`);
    const nodes = [createWall(), createQuad(material, { position: [0, 0, -1] })];
    const { hdr } = await createTestView(nodes, {
      camera: perspectiveCamera({ position: [0, 0, 5] }),
    });
    expect((await hdr(0.5))()).toEqual(expected);
  });

  test("applies to particles", async () => {
    const family = createFamily(["model: unlit", "blend: add"], BODY);
    const node = emitter({
      material: defineMaterial(family, { name: "sprite" }, [particlesMesh]),
      position: [0, 0, -1],
      start: 0,
      bursts: [{ count: 1 }],
      velocity: [0, 0, 0],
      size: 2,
    });
    const getPixel = await (await createTestView([createWall(), node], { use: [particles()] })).hdr(
      0.5,
    );
    expect([getPixel(12)[0], getPixel(20)[0]]).toEqual([1, 0]);
  });

  test("does not make a surface shadow itself", async () => {
    const material = createMaterial(["blend: mask"], `${MATTE} s.depthOffset = 1;`);
    const node = mesh(ground({ width: 4, depth: 4 }), material, { rotation: [Math.PI / 2, 0, 0] });
    const options = { ...createSunOptions([0, 1, 2]), use: [shadows({ cascades: 1, size: 256 })] };
    expectNear((await renderHdrFrame([node], options))(), 0.5 * normalizeVector([0, 1, 2])[2]);
  });
});
