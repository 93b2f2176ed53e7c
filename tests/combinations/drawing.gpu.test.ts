/** Pixel tests of the combinations of language features that games use. */

import { expect, test } from "vitest";
import { QUALITY_TIERS } from "../../format/quality.ts";
import * as scene from "../../renderer/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { setGlobals } from "../../runtime/index.ts";
import { createEffect } from "../effects/effects.ts";
import { defineMaterialFile } from "../renderer/material-files.ts";
import { createFamily, createMatteMaterial, createQuad } from "../renderer/test-materials.ts";
import { createSunOptions, createTestView, renderHdrFrame } from "../renderer/test-view.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import {
  createPostLighting,
  createUnlitShader,
  createVertexFunction,
  createVertexOutputFunction,
} from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createBaseFamily } from "../surface-base/materials.ts";

const BLACK = [0, 0, 0];
const RED = [1, 0, 0];
const GREEN = [0, 1, 0];

const createUnlitFile = (header: string, color: string, keys = {}, code = "", statements = "") =>
  defineMaterialFile(compileFamily(createUnlitShader(header, color, statements) + code), keys);

/** Returns the pixels of the middle row at `columns`. A column is 1/16 m wide, and 16 is X = 0. */
const readColumns = (getPixel, ...columns: number[]) => columns.map((column) => getPixel(column));

/** Returns a skinned square from -0.25 to 0.25, whose only joint is then moved to X = 0.5. */
function createSkinnedSquare(material) {
  const shape = scene.skinnedGeometry({
    positions: [-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0].map((value) => value / 4),
    indices: [1, 2, 0, 3, 0, 2],
    joints: Array(16).fill(0),
    weights: Array(16).fill(1),
  });
  const joint = scene.group();
  const node = scene.skinnedMesh(shape, material, { joints: [joint] }).add(joint);
  joint.setPosition(0.5, 0, 0);
  return node;
}

/** Doubles a square's width behind it, in the color of an instance param. */
const createOutline = (header = "") =>
  createUnlitFile(
    `${header}; bounds: 1; instance heat: f32 = 0; instance ink: color = (0, 0, 1)`,
    "instance.ink",
    {},
    createVertexOutputFunction("v.offset = vec3f(in.objectPos.x, 0, -0.1);"),
  );

test("an outline follows a skinned mesh, and each pass reads its own instance params", async () => {
  const material = createUnlitFile("instance team: color = (1, 1, 1)", "instance.team", {
    meshes: ["skinned"],
    nextPass: createOutline(),
  });
  const node = createSkinnedSquare(material);
  node.set({ team: RED, ink: GREEN });
  const getPixel = await renderHdrFrame([node], { use: [scene.skinning()] });
  expect(readColumns(getPixel, 15, 17, 24, 30)).toEqual([BLACK, GREEN, RED, GREEN]);
});

test("an outline turns with a billboard", async () => {
  const material = createUnlitFile("billboard: y", "vec3f(1, 0, 0)", {
    nextPass: createOutline("billboard: y"),
  });
  const node = scene.mesh(scene.plane({ width: 0.5 }), material, { rotation: [0, 2, 0] });
  node.set({ ink: GREEN });
  const getPixel = await renderHdrFrame([node]);
  expect(readColumns(getPixel, 7, 9, 16, 22, 24)).toEqual([BLACK, GREEN, RED, GREEN, BLACK]);
});

test("a skinned mesh reads array, matrix, u32 and colorAlpha params, and globals", async () => {
  const header = `param stops: array<vec3f, 3> = ((1, 0, 0), (0, 1, 0), (0, 0, 1)); bounds: 1;
    param index: u32 = 2; param basis: mat3x3f; param glass: colorAlpha = #ff0000ff;
    global shift: array<f32, 2>`;
  const material = createUnlitFile(
    header,
    "params.basis * params.stops[params.index] + params.glass.rgb * params.glass.a",
    { meshes: ["skinned"] },
    createVertexFunction("vec3f(globals.shift[1], 0, 0)"),
  );
  setGlobals({ shift: [0, -1] });
  const getPixel = await renderHdrFrame([createSkinnedSquare(material)], {
    use: [scene.skinning()],
  });
  expect(readColumns(getPixel, 8, 24)).toEqual([[1, 0, 1], BLACK]);
});

test.each([
  ["offset", "v.offset.z = -2 * in.objectPos.z;", ""],
  ["depthOffset", "", "s.depthOffset = -2 * in.objectPos.z;"],
])("a prepass keeps the layer that `%s` moves to the front", async (_, vertex, statement) => {
  const triangles = [0.25, -0.25].flatMap((z) => [-1, -1, z, 3, -1, z, -1, 3, z]);
  const material = createUnlitFile(
    "blend: blend; depthWrite: prepass; bounds: 1",
    "select(vec3f(1, 0, 0), vec3f(0, 1, 0), in.objectPos.z < 0)",
    {},
    createVertexOutputFunction(vertex),
    `s.opacity = 0.5; ${statement}`,
  );
  const shape = scene.geometry({ positions: triangles, indices: [0, 1, 2, 3, 4, 5] });
  expectNear((await renderHdrFrame([scene.mesh(shape, material)]))(), [0, 0.5, 0]);
});

test("a varying cuts the shadow of a skinned mesh whose material makes it masked", async () => {
  const material = createUnlitFile(
    "bounds: 0; varying side: f32",
    "vec3f(0, 1, 0)",
    { alphaMode: "mask", meshes: ["skinned"] },
    createVertexOutputFunction("v.side = in.objectPos.x;"),
    "s.opacity = step(0, in.side);",
  );
  // The sun moves the shadow 1 m to the left, so the square's right half shadows X from -0.5 to -0.25.
  const wall = createQuad(createMatteMaterial(), { position: [0, 0, -1] });
  const getPixel = await renderHdrFrame([createSkinnedSquare(material), wall], {
    ...createSunOptions([1, 0, 1]),
    use: [scene.skinning(), scene.shadows({ size: 512, cascades: 1, distance: 8 })],
  });
  const reds = readColumns(getPixel, 5, 10, 21, 26).map(([red]) => red);
  expectNear(reds, [Math.SQRT1_2, 0, Math.SQRT1_2, 0], 0.02);
});

test.each(QUALITY_TIERS)("a refraction over a base at %s quality", async (quality) => {
  const family = createBaseFamily(
    `s.baseColor = s.baseColor * scene_color(in.screenUv + vec2f(0.5, 0)) * tex_mask(in.uv).r;
    if QUALITY == 2 { s.baseColor *= globals.gains[params.indices[1]]; }`,
    `model: unlit; blend: blend; reads: color; postLighting: on; texture mask: data = "white" clamp;
    param indices: array<u32, 2> = (0, 1); global gains: array<f32, 2> = (9, 2)`,
    createPostLighting("color + vec3f(0, 0, 1)"),
  );
  const material = defineMaterialFile(family, {
    baseColor: [0.5, 0.25, 0],
    baseColorTexture: "white",
  });
  const backdrop = createQuad(createUnlitFile("", "vec3f(2, 4, 0)"), { position: [1, 0, -1] });
  const getPixel = await renderHdrFrame([backdrop, createQuad(material)], { quality });
  expectNear(getPixel(8), quality === "high" ? [2, 2, 1] : [1, 1, 1]);
});

test("optional members and a vertex stage leave a base's normal map and vertex color intact", async () => {
  const keys = { normalTexture: "builtin:noise", baseColor: [1, 0.5, 0.25], clearcoat: 0.5 };
  const extendedFamily = createBaseFamily(
    "s.depthOffset = in.zero + in.uv1.x * 1e-3; s.sheen = in.zero;",
    "bounds: 0; varying zero: f32",
    createVertexOutputFunction(""),
  );
  const [expected, actual] = await Array.fromAsync([createBaseFamily(), extendedFamily], (family) =>
    renderHdrFrame([createQuad(defineMaterialFile(family, keys), { tint: [0.5, 1, 1] })]),
  );
  expect(new Set(expected.all().map(String)).size).toBeGreaterThan(10);
  expectNear(actual.all().flat(), expected.all().flat());
});

test.each(QUALITY_TIERS)("a screen effect draws the %s tier", async (quality) => {
  const effect = createEffect("vec3f(vec3i(QUALITY) == vec3i(0, 1, 2))", "slot: afterTonemap");
  const { display } = await createTestView([], { quality, use: [scene.screenEffects([effect])] });
  expect((await display())()).toEqual([0, 0, 0].with(QUALITY_TIERS.indexOf(quality), 255));
});

test("hot reloads add and remove features", async () => {
  const saveShader = (source: string) =>
    hot.defineFamily("features", hot.declareGlobals(compileRecord(source)));
  const plainSource = createUnlitShader("", "vec3f(1, 0, 0)");
  const node = createQuad(saveShader(plainSource).material());
  const backdrop = createQuad(createUnlitFile("", "vec3f(0, 0, 4)"), { position: [0, 0, -1] });
  const { hdr, reports, runtime } = await createTestView([node, backdrop], {
    use: [scene.shadows({ size: 16, cascades: 1 })],
  });
  const versions = [
    [
      createUnlitShader("bounds: 0; varying tint: vec3f flat", "in.tint") +
        createVertexOutputFunction("v.tint = vec3f(1, 2, 3);"),
      [1, 2, 3],
    ],
    [createUnlitShader("", "vec3f(-camera.view[3].z, step(vec2f(0.25), in.uv1))"), [5, 1, 1]],
    [createUnlitShader("blend: blend; reads: color", "scene_color(in.screenUv).bgr"), [4, 0, 0]],
    [createUnlitShader("blend: multiply; depthWrite: prepass", "vec3f(0.5)"), [0, 0, 2]],
    [
      createUnlitShader(
        "instance a: vec4f = (1, 1, 1, 1); instance b: color = (3, 2, 1)",
        "instance.b",
      ),
      [3, 2, 1],
    ],
    [createUnlitShader("billboard: on; global tone: color = (2, 2, 0)", "globals.tone"), [2, 2, 0]],
    [createUnlitShader("", "vec3f(1)", "s.depthOffset = -2;"), [0, 0, 4]],
    [
      createUnlitShader("postLighting: on", "vec3f(1)") + createPostLighting("color * 3"),
      [3, 3, 3],
    ],
    [plainSource, RED],
  ] as const;
  await hdr();
  for (const [source, expected] of versions) {
    saveShader(source);
    await hot.reloaded();
    expect((await hdr())(), source).toEqual(expected);
  }
  expect([reports, runtime.stats.fallbackDraws]).toEqual([[], 0]);
});

test("a hot reload gives a view its first stencil test", async () => {
  const family = createFamily(["model: unlit"], "s.baseColor = vec3f(1, 0, 0);");
  const saveMaterial = (keys: object) =>
    hot.defineMaterial("stencil", family, defineMaterialFile(family, keys).record);
  const { hdr, reports, runtime } = await createTestView([createQuad(saveMaterial({}))]);
  for (const [reference, expected] of [
    [0, RED],
    [1, BLACK],
  ] as const) {
    saveMaterial({ stencil: { reference, compare: "equal" } });
    await hot.reloaded();
    await hdr();
    await runtime.prewarm();
    expect((await hdr())()).toEqual(expected);
  }
  expect(reports).toEqual([]);
});
