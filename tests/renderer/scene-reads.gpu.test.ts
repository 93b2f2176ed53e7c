/** `scene_color()` and `scene_depth()` in blended surfaces. */

import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import {
  emitter,
  fog,
  msaa,
  particles,
  perspectiveCamera,
  screenEffects,
  shadows,
} from "../../renderer/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { liveMaterial, reloaded } from "../../runtime/live/index.ts";
import { particlesMesh } from "../../runtime/meshes/particles.ts";
import { createTestDirectory } from "../support/directory.ts";
import { recordCalls } from "../support/gpu.ts";
import { compileFamily, compileRecord } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createPostShader, createUnlitShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createMaterial, createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, renderHdrFrame } from "./test-view.ts";

const createPane = (color: string, reads = "color, depth") =>
  createUnlitMaterial(color, ["blend: blend", `reads: ${reads}`]);

const gradient = createUnlitMaterial("vec3f(in.uv * 4, 0.5)");
const mirror = createPane("scene_color(1 - in.screenUv)", "color");
const clear = createPane("scene_color(in.screenUv)", "color");
const createBackdrop = () => createQuad(gradient, { position: [0, 0, -2] });

/** Returns the color of the gradient at a pixel's center, in a target that is `size` pixels wide. */
const getGradient = (column: number, row: number, size = 32) => [
  ((column + 0.5) / size) * 4,
  ((row + 0.5) / size) * 4,
  0.5,
];

const countCopies = (view) =>
  recordCalls(view.render, "GPUCommandEncoder.copyTextureToTexture").copyTextureToTexture.length;

const VIEWS = [
  ["by default", () => []],
  ["with MSAA", () => [msaa()]],
  [
    "with shadows and an effect",
    () => [
      shadows({ size: 16 }),
      screenEffects([compileFamily(createPostShader("in.color")).defaults]),
    ],
  ],
];

test.for(VIEWS)("scene_color() reads another pixel %s, at any size", async ([, getExtensions]) => {
  const nodes = [createBackdrop(), createQuad(mirror)];
  const { hdr, view, runtime, reports } = await createTestView(nodes, { use: getExtensions() });
  for (const size of [32, 16, 64]) {
    view.renderScale = size / 32;
    expectNear((await hdr())(3, 10), getGradient(size - 4, size - 11, size));
  }
  expect(reports).toEqual([]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("scene_color() is filtered and clamped, and has no blended surfaces", async () => {
  const pane = createPane("scene_color(vec2f(0.25, 7))", "color");
  const tint = createQuad(createUnlitMaterial("vec3f(9)", ["blend: blend"]), {
    position: [0, 0, -1],
  });
  const getPixel = await renderHdrFrame([createBackdrop(), tint, createQuad(pane)]);
  expectNear(getPixel(), getGradient(7.5, 31));
});

test.for(VIEWS.slice(0, 2))(
  "scene_depth() is the view depth, or the far plane, %s",
  async ([, getExtensions]) => {
    const pane = createPane(
      "vec3f(scene_depth(in.screenUv), scene_depth(vec2f(-3, 0.5)), scene_depth(vec2f(3, 0.5)))",
      "depth",
    );
    const rightHalf = createQuad(gradient, { position: [4, 0, -2], scale: 4 });
    const camera = perspectiveCamera({ position: [0, 0, 1], fov: 90, far: 50 });
    const getPixel = await renderHdrFrame([rightHalf, createQuad(pane)], {
      camera,
      use: getExtensions(),
    });
    expectNear(getPixel(28), [3, 50, 3]);
    expectNear(getPixel(4), [50, 50, 3]);
  },
);

test("a clear pane is invisible in fog", async () => {
  const use = [fog({ color: [1, 0, 2], density: 0.1 })];
  const getPixel = await renderHdrFrame([createBackdrop(), createQuad(clear)], { use });
  const transmittance = Math.exp(-0.1 * 7);
  const expected = getGradient(9, 20).map(
    (channel, index) => channel * transmittance + [1, 0, 2][index] * (1 - transmittance),
  );
  expectNear(getPixel(9, 20), expected);
});

test("the scene is copied only in frames where a visible surface reads it", async () => {
  const nodes = [
    createQuad(mirror),
    createQuad(createPane("vec3f(scene_depth(in.uv))", "depth")),
    createQuad(createUnlitMaterial("vec3f(1)", ["blend: blend", "reads: color"])),
  ];
  const { view } = await createTestView(nodes);
  expect(countCopies(view)).toBe(2);
  nodes[1].setPosition(9, 0, 0);
  expect(countCopies(view)).toBe(1);
  nodes[0].setPosition(9, 0, 0);
  expect(countCopies(view)).toBe(0);
});

test("particles read the scene's color", async () => {
  const material = defineMaterial(mirror.family, { name: "haze" }, [particlesMesh]);
  const haze = emitter({ material, rate: 0, speed: 0, size: 1, lifetime: 1 });
  const { hdr, view, reports } = await createTestView([createBackdrop(), haze], {
    use: [particles()],
  });
  expect(countCopies(view)).toBe(0);
  haze.burst(1);
  const getPixel = await hdr(0.1);
  expectNear(getPixel(12, 13), getGradient(19, 18));
  expectNear(getPixel(2, 3), getGradient(2, 3));
  expect(reports).toEqual([]);
});

/** A mirror whose `camera.view[3].z` is -5 under the default camera, so it doubles the color. */
const DOUBLING_MIRROR = createUnlitShader(
  "blend: blend; reads: color",
  "scene_color(1 - in.screenUv) * camera.view[3].z * -0.4",
);
const DOUBLED_COLOR = getGradient(28, 21).map((channel) => channel * 2);

test("a hot reload can add reads of the scene and the camera", async () => {
  const plain = createUnlitShader("blend: blend", "vec3f(1)");
  const material = liveMaterial("pane", compileRecord(plain));
  const { hdr, runtime } = await createTestView([createBackdrop(), createQuad(material)]);
  expectNear((await hdr())(3, 10), 1);
  liveMaterial("pane", compileRecord(DOUBLING_MIRROR));
  await reloaded();
  expectNear((await hdr())(3, 10), DOUBLED_COLOR);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("a pack's shader keeps its requirements, and reads the scene and the camera", async () => {
  const { root } = createTestDirectory({
    "a.shader.wgsl": DOUBLING_MIRROR,
    "a.material.json": { shader: "a.shader.wgsl" },
  });
  await exportPack(await openProject(root, { cache: false }), root);
  const { url } = await serveDirectory(root);
  const material = (await loadPack(`${url}/shader-pack`)).material("a.material.json");
  expect(material.family.record.requires).toEqual(["cameraMatrices", "sceneColor"]);
  const getPixel = await renderHdrFrame([createBackdrop(), createQuad(material)], {
    use: [msaa()],
  });
  expectNear(getPixel(3, 10), DOUBLED_COLOR);
});

test("`post_lighting()` reads the scene, at coordinates that `vertex()` computes", async () => {
  const header = [
    "blend: blend",
    "reads: color",
    "postLighting: on",
    "bounds: 0",
    "varying mirrored: vec2f",
  ];
  const entries = `fn vertex(in: VertexInput) -> VertexOutput {
    var out = vertex_default(in);
    let clip = camera.viewProjection * model.matrix * vec4f(in.objectPos, 1);
    out.mirrored = clip.xy * vec2f(-0.5, 0.5) + 0.5;
    return out;
  }
  fn post_lighting(in: SurfaceInput, color: vec3f) -> vec3f { return scene_color(in.mirrored); }`;
  const pane = createQuad(createMaterial(header, "", {}, entries));
  expectNear((await renderHdrFrame([createBackdrop(), pane]))(3, 10), getGradient(28, 21));
});
