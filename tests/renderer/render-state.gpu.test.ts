/** Draws each render state of a header and of a material file, and compares linear pixel values. */

import { describe, expect, test } from "vitest";
import {
  box,
  customPass,
  emitter,
  environment,
  fog,
  geometry,
  group,
  mesh,
  msaa,
  particles,
  perspectiveCamera,
  plane,
  screenEffects,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { createEffect } from "../effects/effects.ts";
import { createPassSource } from "../programs/sources.ts";
import { defineMaterialFile } from "./material-files.ts";
import { createFamily, createMatteMaterial, createQuad } from "./test-materials.ts";
import { createSunOptions, createTestView, readPixels, renderHdrFrame } from "./test-view.ts";

const [BLACK, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const GRAY = [0.5, 0.5, 0.5];
const PAINT_PARAMS = ["model: unlit", "param color: color = (1, 1, 1)", "param opacity: f32 = 1"];
const PAINT_BODY = "s.baseColor = params.color; s.opacity = params.opacity;";

const createPaintFamily = (...header: string[]) =>
  createFamily([...PAINT_PARAMS, ...header], PAINT_BODY);
const paint = createPaintFamily();
/** Scales a mesh by 1.5 about the world's origin. */
const hull = createFamily(
  [...PAINT_PARAMS, "bounds: 2"],
  PAINT_BODY,
  "fn vertex(in: VertexInput) -> vec3f { return in.worldPos * 0.5; }",
);

const createPaint = (color, keys = {}, family = paint, opacity = 1) =>
  defineMaterialFile(family, { params: { color, opacity }, ...keys });
const createGlass = (color, keys = {}) =>
  createPaint(color, { alphaMode: "blend", ...keys }, paint, 0.5);
const createQuadAt = (material, z: number) => createQuad(material, { position: [0, 0, z] });
const cube = box();
/** Covers the pixel columns and rows 8 to 23. */
const createCube = (material, options = {}) => mesh(cube, material, options);
/** Covers the pixel columns 0 to 15. */
const createLeftQuad = (material, z: number) => createQuad(material, { position: [-1, 0, z] });
const near = (color: number[]) => color.map((channel) => expect.closeTo(channel, 2));

/** Returns one mesh of full-screen quads at the given depths, in that triangle order. */
function createLayers(material, depths: number[], options = {}) {
  const positions = depths.flatMap((z) => [-1, -1, z, 3, -1, z, -1, 3, z]);
  return mesh(geometry({ positions }), material, options);
}

describe("blend modes", () => {
  const color = [0.5, 0.25, 1];
  const behind = [0.4, 0.8, 0.2];
  const fogColor = [0, 0.5, 0.5];

  test.each([
    ["multiply", (c, d) => d * (0.5 + 0.5 * c)],
    ["premultiplied", (c, d) => c + 0.5 * d],
  ])("%s combines the color with what is behind it", async (mode, combine) => {
    const material = createPaint(color, {}, createPaintFamily(`blend: ${mode}`), 0.5);
    const pixel = await renderHdrFrame([createQuad(material)], { background: behind });
    expect(pixel()).toEqual(near(color.map((c, index) => combine(c, behind[index]))));
  });

  test.each([
    ["multiply", (c, d, _, f) => d * (1 + (c - 1) * 0.5 * (1 - f))],
    ["premultiplied", (c, d, fogged, f) => c * (1 - f) + fogged * f * 0.5 + 0.5 * d],
  ])("%s fades in fog", async (mode, combine) => {
    const options = { background: behind, use: [fog({ color: fogColor, density: 0.15 })] };
    // White fogs toward a red of 0, so an opaque quad measures the fog's opacity.
    const fogOpacity =
      1 - (await renderHdrFrame([createQuad(createPaint([1, 1, 1]))], options))()[0];
    const material = createPaint(color, {}, createPaintFamily(`blend: ${mode}`), 0.5);
    const pixel = await renderHdrFrame([createQuad(material)], options);
    expect(fogOpacity).toBeGreaterThan(0.2);
    expect(pixel()).toEqual(
      near(color.map((c, index) => combine(c, behind[index], fogColor[index], fogOpacity))),
    );
  });

  test("multiply keeps the tonemap weight, and premultiplied replaces it by its opacity", async () => {
    const untonemapped = createPaint(GRAY, {}, createPaintFamily("tonemap: off"));
    const tint = createPaint(GRAY, {}, createPaintFamily("blend: multiply"));
    const cover = createPaint([0.25, 0.25, 0.25], {}, createPaintFamily("blend: premultiplied"));
    const nodes = [
      createQuad(untonemapped),
      createLeftQuad(tint, 1),
      createQuad(cover, { position: [1, 0, 1] }),
    ];
    const pixel = await (await createTestView(nodes, { exposure: 2 })).display();
    // The sRGB encodings of 0.25, and of 0.25 times the exposure.
    expect([pixel(4)[0], pixel(28)[0]]).toEqual(
      [137, 188].map((byte) => expect.closeTo(byte, -0.5)),
    );
  });

  test("`alphaMode` overrides the shader's mode for one material", async () => {
    const blended = createPaintFamily("blend: blend");
    const materials = [
      createPaint(RED, {}, blended, 0.25),
      createPaint(RED, { alphaMode: "opaque" }, blended, 0.25),
      createPaint(RED, { alphaMode: "MASK" }, blended, 0.25),
      createPaint(RED, { alphaMode: "mask", alphaCutoff: 0.2 }, blended, 0.25),
    ];
    const nodes = materials.map((material, index) =>
      createQuad(material, { position: [index / 2 - 0.75, 0, 0], scale: [0.25, 1, 1] }),
    );
    const pixel = await renderHdrFrame(nodes, { background: BLUE });
    expect([4, 12, 20, 28].map((column) => pixel(column))).toEqual([
      [0.25, 0, 0.75],
      RED,
      BLUE,
      RED,
    ]);
  });
});

describe("culling and depth", () => {
  test.each([
    [[], {}, [RED, BLACK]],
    [["cull: front"], {}, [BLACK, RED]],
    [["cull: none"], {}, [RED, RED]],
    [["cull: none"], { cull: "back" }, [RED, BLACK]],
    [["cull: none"], { doubleSided: false }, [RED, BLACK]],
    [["cull: front"], { doubleSided: true }, [RED, RED]],
  ])("the header %j with the keys %j", async (header, keys, expected) => {
    const material = createPaint(RED, keys, createPaintFamily(...header));
    const back = createQuad(material, { position: [1, 0, 0], rotation: [0, Math.PI, 0] });
    const pixel = await renderHdrFrame([createLeftQuad(material, 0), back], { background: BLACK });
    expect([pixel(4), pixel(28)]).toEqual(expected);
  });

  test("`depthWrite: off` does not hide a later surface, and `on` makes a blended one do so", async () => {
    const nodes = [
      createLeftQuad(createPaint(RED, {}, createPaintFamily("depthWrite: off")), 1),
      createQuad(createGlass(RED, { depthWrite: "on" }), { position: [1, 0, 1] }),
      createQuad(createGlass(GREEN, { renderOrder: 1 })),
    ];
    const pixel = await renderHdrFrame(nodes, { background: BLACK });
    expect([pixel(4), pixel(28)]).toEqual([
      [0.5, 0.5, 0],
      [0.5, 0, 0],
    ]);
  });

  test("`depthCompare: always` draws over nearer surfaces", async () => {
    const overlay = createPaint(RED, {}, createPaintFamily("depthCompare: always"));
    const pixel = await renderHdrFrame([createQuadAt(overlay, -1), createQuad(createPaint(GREEN))]);
    expect(pixel()).toEqual(RED);
  });

  test.each([[[]], [[msaa()]]])("a prepass leaves one layer of each mesh", async (use) => {
    const ghost = createPaint(
      RED,
      {},
      createPaintFamily("blend: blend", "depthWrite: prepass"),
      0.5,
    );
    const farGhost = createLayers(ghost, [-1, 0, -0.5], { position: [1, 0, -2] });
    const { hdr, runtime } = await createTestView([createLayers(ghost, [-1, 0, -0.5]), farGhost], {
      background: BLACK,
      use,
    });
    const pixel = await hdr();
    expect([pixel(4)[0], pixel(20, 24)[0]]).toEqual([0.5, 0.75]);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });

  test.each([
    [{ depthBias: -4 }, RED],
    [{ depthBias: -4, depthWrite: "off" }, RED],
    [{ depthBias: { constant: 4, slopeScale: 1 }, renderOrder: 1 }, GREEN],
  ])("a coplanar decal with %j has no z-fighting", async (keys, expected) => {
    const wall = mesh(plane({ width: 40, height: 40 }), createPaint(GREEN));
    const decal = mesh(plane({ width: 23, height: 17 }), createPaint(RED, keys));
    const slope = group({ rotation: [0.8, 0, 0.3] }).add(decal, wall);
    const camera = perspectiveCamera({ position: [0, 0, 3], fov: 30 });
    const pixel = await renderHdrFrame([slope], { camera });
    expect(new Set(pixel.all().map(String))).toEqual(new Set([String(expected)]));
  });

  test("a skybox stays behind the scene, casts no shadow and covers the backdrop", async () => {
    const sky = createPaint(BLUE, { cull: "front", depthWrite: false, renderOrder: -1 });
    const nodes = [createCube(sky, { scale: 8, position: [0, 0, 5] })];
    const lit = () => createLeftQuad(createMatteMaterial(), 0);
    const panorama = { width: 2, height: 1, data: new Float32Array(8).fill(0.25) };
    const options = { ...createSunOptions([0, 0, 1]), use: [shadows(), environment(panorama)] };
    const pixel = await renderHdrFrame([...nodes, lit()], options);
    const expected = (await renderHdrFrame([lit()], options))(4);
    expect(expected[0]).toBeGreaterThan(0.4);
    expect([pixel(4), pixel(28)]).toEqual([expected, BLUE]);
  });

  test.each([
    [{ depthCompare: "always", depthBias: 1000, castShadows: true }, 0],
    [{ colorWrite: false }, 0],
    [{ alphaMode: "blend" }, 1],
    [{ depthWrite: "off" }, 1],
  ])("a surface with %j lets %i of the sunlight pass", async (keys, expected) => {
    // The caster is behind the camera.
    const nodes = [createQuad(createMatteMaterial()), createLeftQuad(createPaint(RED, keys), 6)];
    const pixel = await renderHdrFrame(nodes, { ...createSunOptions([0, 0, 1]), use: [shadows()] });
    expect(pixel(4)[0] / pixel(28)[0]).toBeCloseTo(expected, 1);
  });
});

describe("renderOrder", () => {
  test.each([1, -1])("%i orders coplanar opaque surfaces", async (renderOrder) => {
    const nodes = [createQuad(createPaint(RED, { renderOrder })), createQuad(createPaint(GREEN))];
    expect((await renderHdrFrame(nodes))()).toEqual(renderOrder > 0 ? RED : GREEN);
  });

  test("takes precedence over depth and over the additive queue", async () => {
    const glow = createFamily(["model: unlit", "blend: add"], "s.emission = vec3f(0, 0, 1);");
    const nodes = [
      createQuadAt(createGlass(RED, { renderOrder: 2 }), -1),
      createQuadAt(createGlass(GREEN), 0),
      createLeftQuad(defineMaterialFile(glow, {}), 1),
      createQuad(defineMaterialFile(glow, { renderOrder: -1 }), { position: [1, 0, 1] }),
    ];
    const pixel = await renderHdrFrame(nodes, { background: BLACK });
    expect([pixel(4), pixel(28)]).toEqual([
      [0.5, 0.25, 0.5],
      [0.5, 0.25, 0.25],
    ]);
  });
});

describe("nextPass", () => {
  const createOutlined = (keys = {}) =>
    createPaint(RED, { nextPass: createPaint(GREEN, { cull: "front" }, hull), ...keys });
  const readRow = (pixel) => [pixel(1), pixel(6), pixel(16)];

  test("draws an inverted hull in one more call for all meshes, and follows the mesh", async () => {
    const outlined = createOutlined();
    const cubes = Array.from({ length: 20 }, () => createCube(outlined));
    const { hdr, view, runtime } = await createTestView(cubes, { background: BLACK });
    expect(readRow(await hdr())).toEqual([BLACK, GREEN, RED]);
    expect([view.stats.draws, runtime.stats.createdAfterLoad]).toEqual([2, 0]);

    for (const other of cubes.splice(1)) other.remove();
    cubes[0].visible = false;
    expect(readRow(await hdr())).toEqual([BLACK, BLACK, BLACK]);
    cubes[0].visible = true;
    cubes[0].material = createPaint(BLUE);
    expect(readRow(await hdr())).toEqual([BLACK, BLACK, BLUE]);
    cubes[0].material = outlined;
    expect(readRow(await hdr())).toEqual([BLACK, GREEN, RED]);
    cubes[0].remove();
    expect(readRow(await hdr())).toEqual([BLACK, BLACK, BLACK]);
  });

  test("is freed with the last material that names it", async () => {
    const nextPass = createGlass(GREEN);
    const owners = [createPaint(RED, { nextPass }), createPaint(BLUE, { nextPass })];
    const { runtime } = await createTestView([]);
    owners[0].clone().dispose();
    owners[0].dispose();
    expect(runtime.paramAllocator.has(nextPass)).toBe(true);
    owners[1].dispose();
    expect(runtime.paramAllocator.has(nextPass)).toBe(false);
  });

  test("is culled by its own bounds, and casts no shadow", async () => {
    const shift = "fn vertex(in: VertexInput) -> vec3f { return vec3f(-4, 0, 0); }";
    const shifted = createFamily([...PAINT_PARAMS, "bounds: 4"], PAINT_BODY, shift);
    const material = createPaint(RED, { nextPass: createPaint(GREEN, {}, shifted) });
    const nodes = [
      createQuad(createMatteMaterial()),
      createQuad(material, { position: [3, 0, 6] }),
      createCube(material, { position: [4, 1, 1] }),
    ];
    const pixel = await renderHdrFrame(nodes, { ...createSunOptions([0, 0, 1]), use: [shadows()] });
    expect(pixel(16, 2)).toEqual(GREEN);
    expect(pixel(28, 24)[0]).toBeGreaterThan(0.2);
    expect(pixel(4, 24)).toEqual(pixel(28, 24));
  });

  test("draws a chain in order, whatever its blend modes", async () => {
    const glow = createFamily(["model: unlit", "blend: add"], "s.emission = vec3f(0, 0, 1);");
    const last = defineMaterialFile(glow, { nextPass: createGlass(GREEN) });
    const material = createGlass(BLUE, { nextPass: createPaint(RED, { nextPass: last }) });
    expect((await renderHdrFrame([createQuad(material)]))()).toEqual([0.5, 0.5, 0.5]);
  });

  test("keeps the passes of a blended mesh together in the depth order", async () => {
    const material = createGlass(RED, { nextPass: createGlass(GREEN) });
    const nodes = [createQuadAt(material, 1), createQuadAt(material, 0)];
    const pixel = await renderHdrFrame(nodes, { background: BLACK });
    expect(pixel()).toEqual([1 / 4 + 1 / 16, 1 / 2 + 1 / 8, 0]);
  });

  test("reads the mesh's instance params at its own offsets", async () => {
    const first = createFamily(
      ["model: unlit", "instance heat: f32 = 0"],
      "s.baseColor = vec3f(instance.heat, 0, 0);",
    );
    const second = createFamily(
      ["model: unlit", "blend: add", "instance rim: f32 = 0", "instance heat: f32 = 0"],
      "s.emission = vec3f(0, instance.rim, instance.heat);",
    );
    const material = defineMaterialFile(first, { nextPass: defineMaterialFile(second, {}) });
    const quad = createQuad(material, { instance: { heat: 0.5, rim: 0.25 } });
    expect((await renderHdrFrame([quad]))()).toEqual([0.5, 0.25, 0.5]);
  });

  test("is skinned, and prewarmed for the first material's mesh kinds", async () => {
    const material = createPaint(RED, { meshes: ["skinned"], nextPass: createGlass(GREEN) });
    const { hdr, view, runtime } = await createTestView([], {
      background: BLACK,
      use: [skinning()],
    });
    const triangle = skinnedGeometry({
      positions: [0, -4, 0, 4, 0, 0, 0, 4, 0],
      joints: new Array(12).fill(0),
      weights: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0],
    });
    const joints = [group(), group()];
    view.root.add(
      ...joints,
      ...joints.map((joint) => skinnedMesh(triangle, material, { joints: [joint] })),
    );
    joints[0].setPosition(9, 0, 0);
    joints[1].setPosition(-0.5, 0, 0);
    const pixel = await hdr();
    expect([pixel(4), pixel(12)]).toEqual([BLACK, [0.5, 0.5, 0]]);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });

  test("draws particles again", async () => {
    const material = createGlass(RED, { meshes: ["particles"], nextPass: createGlass(GREEN) });
    const sprite = emitter({ material, bursts: [{ count: 1 }], size: 2, speed: 0, lifetime: 9 });
    const { hdr } = await createTestView([sprite], { background: BLACK, use: [particles()] });
    await hdr(0);
    expect((await hdr(0.1))()).toEqual([0.25, 0.5, 0]);
  });

  test.each(["opaque", "blend"])(
    "an %s x-ray shows only through other meshes",
    async (alphaMode) => {
      const xray = createPaint(BLUE, { depthCompare: "greater", alphaMode });
      const hero = createLayers(createPaint(RED, { nextPass: xray }), [-1, 0, -2]);
      const wall = createLeftQuad(createPaint(GREEN, { doubleSided: true }), 1);
      const pixel = await renderHdrFrame([hero, wall]);
      expect([pixel(4), pixel(20, 24)]).toEqual([BLUE, RED]);
    },
  );
});

describe("stencil", () => {
  const createWriter = (reference: number) => ({ reference, passOp: "replace" });
  const createPortal = (reference: number, keys = {}) =>
    createPaint(RED, {
      colorWrite: false,
      depthWrite: "off",
      stencil: createWriter(reference),
      ...keys,
    });
  const createContent = (color, reference: number, keys = {}) =>
    createPaint(color, { stencil: { reference, compare: "equal" }, ...keys });

  test("a view without a stencil material has no stencil aspect", async () => {
    const { stage } = await createTestView([createQuad(createPaint(RED))]);
    expect(stage.targets.depth.texture.format).toBe("depth32float");
  });

  test.each([[[]], [[msaa()]]])("an outline surrounds the mesh", async (use) => {
    const stencil = { reference: 1, compare: "not-equal" };
    const outline = createPaint(GREEN, { stencil, depthCompare: "always" }, hull);
    const material = createPaint(RED, { stencil: createWriter(1), nextPass: outline });
    const { hdr, view } = await createTestView([createCube(material), createCube(material)], {
      background: BLACK,
      use,
    });
    const pixel = await hdr();
    expect([pixel(1), pixel(6), pixel(16), view.stats.draws]).toEqual([BLACK, GREEN, RED, 2]);
  });

  test("each portal shows its own content, and is cleared in the next frame", async () => {
    const leftPortal = createLeftQuad(createPortal(1), 1);
    const nodes = [
      createQuadAt(createContent(GREEN, 1), -1),
      createQuadAt(createContent(BLUE, 2, { alphaMode: "blend" }), -1),
      leftPortal,
      createQuad(createPortal(2), { position: [1.5, 0, 1] }),
    ];
    const { hdr } = await createTestView(nodes, { background: BLACK });
    const pixel = await hdr();
    expect([pixel(4), pixel(20), pixel(28)]).toEqual([GREEN, BLACK, BLUE]);
    leftPortal.visible = false;
    expect((await hdr())(4)).toEqual(BLACK);
  });

  test("masks and per-face operations apply", async () => {
    const stencil = { reference: 7, writeMask: 6, back: { passOp: "replace" } };
    const portal = createPortal(0, { cull: "none", stencil });
    const content = createPaint(GREEN, {
      stencil: { reference: 10, readMask: 3, compare: "equal" },
    });
    const back = createQuad(portal, { position: [1, 0, 1], rotation: [0, Math.PI, 0] });
    const nodes = [createLeftQuad(portal, 1), back, createQuad(content)];
    const pixel = await renderHdrFrame(nodes, { background: BLACK });
    expect([pixel(4), pixel(28)]).toEqual([BLACK, GREEN]);
  });

  test("a prewarm adds the aspect to a view that was created without it", async () => {
    const laterSpawn = createGlass(BLUE);
    const wall = createQuadAt(createPaintFamily("cull: none").material({ color: BLACK }), -1);
    const { hdr, view, runtime } = await createTestView([wall], {
      background: RED,
      use: [shadows()],
    });
    await hdr();
    const materials = [createPortal(1), createContent(GREEN, 1)];
    await runtime.prewarm({ materials });
    view.root.add(createLeftQuad(materials[0], 1), createQuad(materials[1]));
    view.root.add(createQuadAt(laterSpawn, 2));
    const pixel = await hdr();
    expect([pixel(4), pixel(28)]).toEqual([
      [0, 0.5, 0.5],
      [0, 0, 0.5],
    ]);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });

  test.each([[[]], [[msaa()]]])("every reader of depth still gets it", async (use) => {
    const water = createFamily(
      ["model: unlit", "blend: blend", "reads: depth"],
      "s.baseColor = vec3f(scene_depth_behind(in), 0, 0); s.opacity = 0.5;",
    );
    const effect = createEffect("scene_color(in.uv) + vec3f(0, scene_depth(in.uv), 0)");
    const pass = createPassSource(
      `@fragment fn fragment_main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        return vec4f(0, 0, linear_depth(textureLoad(scene_depth, vec2u(pixel.xy), 0)), 1);
      }`,
      "at: afterOpaque",
      "input: depth",
    );
    const surface = defineMaterialFile(water, { stencil: { reference: 1, compare: "equal" } });
    const nodes = [
      createQuad(createPaint(BLACK, { stencil: createWriter(1) })),
      createQuadAt(surface, 2),
    ];
    let image: { texture: GPUTexture };
    const probe = {
      name: "probe",
      install: () => ({
        steps: [
          {
            at: "beforeTonemap",
            inPlace: true,
            isReady: () => true,
            draw(_, source) {
              image = source;
            },
          },
        ],
      }),
    };
    const { hdr } = await createTestView(nodes, {
      use: [...use, customPass(pass), screenEffects([effect]), probe],
    });
    await hdr();
    expect((await readPixels(image.texture))()).toEqual(near([1, 5, 2.5]));
  });
});
