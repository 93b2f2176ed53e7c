/** The first frame of a material that no prewarm has seen, while its pipeline compiles. */

import { expect, test } from "vitest";
import {
  emitter,
  group,
  particles,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { expectNear } from "../support/vectors.ts";
import { SQUARE } from "./tangent-cases.ts";
import { createFamily, createMatteMaterial, createQuad } from "./test-materials.ts";
import { createSunOptions, createTestView } from "./test-view.ts";

const BACKGROUND = [0, 0, 0.5];

/** The shader draws green, and the fallback has the base color 0.5 and a red emission of 0.25. */
function createLateMaterial(header: string[], opacity = 0.5) {
  const family = createFamily(header, "s.baseColor = vec3f(0, 1, 0); s.emission = s.baseColor;");
  return defineMaterial(family, {
    name: "late",
    standIn: [0.5, 0.5, 0.5, opacity, 0.25, 0, 0, 1, 0],
  });
}

function createSkinnedQuad(material, options = {}) {
  const shape = skinnedGeometry({
    ...SQUARE,
    joints: Array(16).fill(0),
    weights: Array(16).fill(1),
  });
  const joint = group();
  return skinnedMesh(shape, material, { joints: [joint], ...options }).add(joint);
}

test("every blend mode and mesh kind draws its fallback, and compiles only its own pipeline", async () => {
  const loaded = createQuad(createFamily(["model: unlit"], "").material(), { position: [9, 0, 0] });
  const { hdr, view, runtime } = await createTestView([loaded], {
    use: [skinning()],
    background: BACKGROUND,
    ...createSunOptions([0, 0.8, 0.6]),
  });
  const cases = [
    [["model: unlit", "blend: mask"], 0.75, [0.75, 0.5, 0.5]],
    [["model: unlit", "blend: blend"], 0.5, [0.375, 0.25, 0.5]],
    [["model: unlit", "blend: add"], 0.5, [0.125, 0, 0.5]],
    [["model: unlit", "blend: premultiplied"], 0.5, [0.75, 0.5, 0.75]],
    // The luminance of (0.75, 0.5, 0.5) is 0.553.
    [["model: unlit", "blend: multiply"], 0.5, [0, 0, 0.5 * (0.5 + 0.5 * 0.553)]],
    [["blend: blend"], 0.5, [0.275, 0.15, 0.4]],
    [["blend: add"], 0.5, [0.275, 0.15, 0.65]],
  ].flatMap((testCase) => [
    [createQuad, ...testCase],
    [createSkinnedQuad, ...testCase],
  ]);
  cases.push([createSkinnedQuad, [], 0.5, [0.55, 0.3, 0.3]]);
  for (const [createNode, header, opacity, expected] of cases) {
    const node = createNode(createLateMaterial(header, opacity));
    view.root.add(node);
    expectNear((await hdr())(), expected);
    node.remove();
  }
  expect(runtime.stats).toMatchObject({ createdAfterLoad: cases.length, failedPipelines: 0 });

  view.root.add(createQuad(createLateMaterial(["blend: mask"], 0.25)));
  expectNear((await hdr())(), BACKGROUND);
});

test.each(["back", "none"])(
  "a back face is drawn only if double-sided, after a prewarm with `cull: %s`",
  async (cull) => {
    const family = createFamily(["model: unlit", `cull: ${cull}`], "");
    const loaded = createQuad(family.material(), { position: [9, 0, 0] });
    const { hdr, view } = await createTestView([loaded], { background: BACKGROUND });
    for (const [header, expected] of [
      [["cull: none"], [0.75, 0.5, 0.5]],
      [
        ["cull: none", "blend: mask"],
        [0.75, 0.5, 0.5],
      ],
      [
        ["cull: none", "blend: blend"],
        [0.375, 0.25, 0.5],
      ],
      [[], BACKGROUND],
      [["blend: blend"], BACKGROUND],
    ]) {
      const material = createLateMaterial(["model: unlit", ...header]);
      const node = createQuad(material, { rotation: [0, Math.PI, 0] });
      view.root.add(node);
      expectNear((await hdr())(), expected);
      node.remove();
    }
  },
);

test.each([
  ["masked", (options) => createQuad(createLateMaterial(["blend: mask"], 1), options)],
  ["skinned", (options) => createSkinnedQuad(createLateMaterial([]), options)],
])("a late %s material casts a shadow", async (_, createCaster) => {
  const { hdr, view } = await createTestView([createQuad(createMatteMaterial())], {
    use: [skinning(), shadows({ cascades: 1, size: 256, distance: 10 })],
    ...createSunOptions([1, 0, 1]),
  });
  expectNear((await hdr())(), Math.SQRT1_2, 0.02);
  view.root.add(createCaster({ position: [1, 0, 1], scale: 0.3 }));
  expectNear((await hdr())(), 0);
});

test.each(["blend", "add"])("a late lit `%s` particle material draws the disc", async (blend) => {
  const { hdr, view, runtime } = await createTestView([], {
    use: [particles()],
    background: [0, 0, 0],
  });
  const node = emitter({
    material: createLateMaterial([`blend: ${blend}`]),
    start: 0,
    bursts: [{ count: 1 }],
    velocity: [0, 0, 0],
    size: 2,
    opacity: 1,
  });
  view.root.add(node);
  expect(Math.min(...(await hdr())())).toBeGreaterThan(0.5);
  expect(runtime.stats.fallbackDraws).toBe(1);
});

test("generic fallbacks add one pipeline to an opaque scene, and none to a later prewarm", async () => {
  const { runtime } = await createTestView([createQuad(createMatteMaterial())], {
    use: [shadows({ size: 16 })],
  });
  const listGenericPipelines = () =>
    [...runtime.cache.modules.values()]
      .flatMap(({ entries }) => [...entries.values()])
      .filter(({ pipeline, request }) => pipeline && request.name.startsWith("fallback-"));
  expect(listGenericPipelines()).toHaveLength(1);
  const { pipelines } = runtime.stats;
  await runtime.prewarm();
  expect(runtime.stats.pipelines).toBe(pipelines);
});
