/**
 * The scenes that Firefox draws. To add one, add an entry: `create` runs in the page and returns the
 * nodes and the view's options, and `expected` is the linear color of the center pixel. The camera
 * looks down -Z and covers X and Y from -1 to 1. A white sun shines from +Z on a black background.
 */

import {
  emitter,
  environment,
  group,
  localLights,
  mesh,
  msaa,
  particles,
  plane,
  pointLight,
  screenEffects,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
  sky,
} from "../../renderer/index.ts";
import { lambert, unlit } from "../../renderer/shading/index.ts";
import { SQUARE } from "../renderer/tangent-cases.ts";
import {
  createFamily,
  createMaterial,
  createMatteMaterial,
  createQuad,
  createUnlitMaterial,
} from "../renderer/test-materials.ts";
import { compileFamily } from "../support/records.ts";
import { createPostShader } from "../support/shaders.ts";

interface PixelCase {
  create(): { nodes: unknown[]; [viewOption: string]: unknown };
  readonly expected: number[];
  /** Default: 0.003. */
  readonly tolerance?: number;
}

/** The RGBA texels of the one-row image `texels.png`. Premultiplication would corrupt the first three. */
export const TEXELS = [
  [201, 102, 53, 0],
  [201, 102, 53, 1],
  [13, 254, 127, 20],
  [128, 64, 32, 255],
];

const BLUE = [0, 0, 1];
const GRAY = [0.5, 0.5, 0.5];

const createTexturedQuad = (texels: string, color: string) =>
  createQuad(
    createFamily(
      ["model: unlit", `texture image: ${texels} = "white"`],
      `s.baseColor = ${color};`,
    ).material({ image: "texels.png" }),
  );

const createTranslucentQuad = (blend: string, opacity: number) =>
  createQuad(
    createMaterial(
      ["model: unlit", `blend: ${blend}`],
      `s.baseColor = vec3f(); s.emission = vec3f(1, 0, 0); s.opacity = ${opacity};`,
    ),
  );

function createShadowScene(casterX: number) {
  const caster = mesh(plane(), createMatteMaterial(), { position: [casterX, 0, 1], scale: 0.5 });
  return {
    nodes: [caster, createQuad(createMatteMaterial())],
    use: [shadows({ cascades: 2, size: 256, distance: 10 })],
    sun: { direction: [1, 0, 1] },
  };
}

export const PIXEL_CASES: Record<string, PixelCase> = {
  "a lit surface follows Lambert's law": {
    create: () => ({
      nodes: [createQuad(createMatteMaterial())],
      sun: { direction: [0, 0.8, 0.6] },
    }),
    expected: [0.6, 0.6, 0.6],
    tolerance: 0.02,
  },
  "a color texture is decoded from sRGB": {
    create: () => ({
      nodes: [createTexturedQuad("color", "tex_image_lod(vec2f(0.875, 0.5), 0).rgb")],
    }),
    expected: [0.2159, 0.0513, 0.0144],
  },
  ...Object.fromEntries(
    TEXELS.map((texel, index) => [
      `a data texture keeps its exact bytes at alpha ${texel[3]}`,
      {
        create: () => ({
          nodes: [
            createTexturedQuad("data", `round(tex_image_load(vec2i(${index}, 0)).rgb * 255)`),
          ],
        }),
        expected: texel.slice(0, 3),
        tolerance: 0,
      },
    ]),
  ),
  "a mask discards a fragment below the cutoff": {
    create: () => ({ nodes: [createTranslucentQuad("mask", 0.25)], background: BLUE }),
    expected: BLUE,
  },
  "a mask keeps a fragment above the cutoff, with MSAA": {
    create: () => ({
      nodes: [createTranslucentQuad("mask", 0.75)],
      background: BLUE,
      use: [msaa()],
    }),
    expected: [1, 0, 0],
  },
  "a blended surface mixes with the background": {
    create: () => ({ nodes: [createTranslucentQuad("blend", 0.25)], background: BLUE }),
    expected: [0.25, 0, 0.75],
  },
  "an additive surface adds to the background": {
    create: () => ({ nodes: [createTranslucentQuad("add", 0.25)], background: BLUE }),
    expected: [0.25, 0, 1],
  },
  "a skinned mesh follows its mirrored joint": {
    create() {
      const shape = skinnedGeometry({
        ...SQUARE,
        joints: Array(16).fill(0),
        weights: Array(16).fill(1),
      });
      const joint = group();
      const material = createUnlitMaterial("vec3f(in.worldPos.z, in.normal.z, 0)");
      const node = skinnedMesh(shape, material, { joints: [joint] }).add(joint);
      joint.setPosition(0, 0, 2).setScale(-1, 1, 1);
      return { nodes: [node], use: [skinning()] };
    },
    expected: [2, 1, 0],
  },
  "a uniform environment lights a surface with its color": {
    create: () => ({
      nodes: [createQuad(createMatteMaterial())],
      sun: { intensity: 0 },
      use: [environment(sky({ zenith: GRAY, horizon: GRAY, ground: GRAY }))],
    }),
    expected: GRAY,
    tolerance: 0.02,
  },
  "a point light has intensity 1 at one meter": {
    create: () => ({
      nodes: [createQuad(createMatteMaterial()), pointLight({ position: [0, 0, 1], range: 100 })],
      sun: { intensity: 0 },
      use: [localLights()],
    }),
    expected: [1, 1, 1],
    tolerance: 0.02,
  },
  "a caster between the sun and a surface shadows it": {
    create: () => createShadowScene(1),
    expected: [0, 0, 0],
  },
  "a surface outside the shadow is lit": {
    create: () => createShadowScene(-1),
    expected: Array(3).fill(Math.SQRT1_2),
    tolerance: 0.02,
  },
  "a screen effect transforms the scene": {
    create: () => ({
      nodes: [],
      background: [0.1, 0.2, 0.6],
      use: [screenEffects([compileFamily(createPostShader("in.color.bgr * 0.5")).material()])],
    }),
    expected: [0.3, 0.1, 0.05],
  },
  "the unlit() program reads its vec3 uniform": {
    create: () => ({ nodes: [createQuad(unlit({ color: [0.25, 0.5, 0.75] }))] }),
    expected: [0.25, 0.5, 0.75],
  },
  "the lambert() program is lit by the scene's lights": {
    create: () => ({ nodes: [createQuad(lambert({ color: [0.25, 0.5, 0.75] }))] }),
    expected: [0.25, 0.5, 0.75],
  },
  "a blended surface reads the scene's color and depth, and the camera, under MSAA": {
    create() {
      const color =
        "vec3f(scene_color(in.screenUv).b, scene_depth(in.screenUv), -camera.view[3].z)";
      const pane = createUnlitMaterial(color, ["blend: blend", "reads: color, depth"]);
      const wall = createQuad(createUnlitMaterial("vec3f(0, 0, 0.5)"), { position: [0, 0, -2] });
      return { nodes: [wall, createQuad(pane)], use: [msaa()] };
    },
    expected: [0.5, 7, 5],
  },
  "a particle draws its material": {
    create() {
      const material = createMaterial(
        ["model: unlit", "blend: add"],
        "s.emission = in.particleColor.rgb;",
      );
      const sprite = { start: 0, bursts: [{ count: 1 }], velocity: [0, 0, 0], size: 2, opacity: 1 };
      return {
        nodes: [emitter({ ...sprite, material, color: [0.5, 0.25, 1] })],
        use: [particles()],
      };
    },
    expected: [0.5, 0.25, 1],
  },
};
