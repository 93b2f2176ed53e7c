/** `alphaPrepass`: a blended surface whose depth and shadow are alpha-tested. */

import { expect, test } from "vitest";
import { emitter, msaa, particles, shadows } from "../../renderer/index.ts";
import { expectNear } from "../support/vectors.ts";
import { defineMaterialFile } from "./material-files.ts";
import { createFamily, createMatteMaterial, createQuad } from "./test-materials.ts";
import { createSunOptions, createTestView } from "./test-view.ts";

/** Red, with an opacity of 0.25 in its left half and 0.75 in its right half. */
const createLeafFamily = (header: string[] = [], body = "") =>
  createFamily(
    ["model: unlit", "blend: blend", ...header],
    `s.baseColor = vec3f(1, 0, 0); s.opacity = select(0.25, 0.75, in.uv.x > 0.5); ${body}`,
  );
const leaf = createLeafFamily();
const [LEFT, RIGHT] = [8, 24];

async function renderRow(nodes, options) {
  const { hdr, runtime, reports } = await createTestView(nodes, {
    background: [0, 0, 0],
    ...options,
  });
  const getPixel = await hdr();
  expect(reports).toEqual([]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
  return [...getPixel(LEFT), ...getPixel(RIGHT)];
}

test.for([
  [{ alphaPrepass: true }, [0.125, 0.5, 0, 0.75, 0, 0], []],
  [{ alphaPrepass: true }, [0.125, 0.5, 0, 0.75, 0, 0], [msaa()]],
  [{ alphaPrepass: true, alphaCutoff: 0.99 }, [0.125, 0.5, 0, 0.375, 0.5, 0], []],
  [{ depthWrite: "prepass" }, [0.25, 0, 0, 0.75, 0, 0], []],
])("with %j, only pixels that write depth hide a later surface", async ([keys, expected, use]) => {
  const green = createFamily(
    ["model: unlit", "blend: blend"],
    "s.baseColor = vec3f(0, 1, 0); s.opacity = 0.5;",
  );
  const nodes = [
    createQuad(defineMaterialFile(leaf, keys), { position: [0, 0, 1] }),
    createQuad(defineMaterialFile(green, { renderOrder: 1 })),
  ];
  expectNear(await renderRow(nodes, { use }), expected);
});

const reader = createLeafFamily(
  ["reads: color, depth"],
  "s.opacity *= step(0, scene_depth_behind(in) + scene_depth(in.screenUv) + scene_color(in.screenUv).r);",
);

test.for([
  ["is alpha-tested", leaf, {}, 0],
  ["is cast by a shader that reads the scene", reader, {}, 0],
  ["obeys castShadows", leaf, { castShadows: false }, 0.25],
])("the shadow %s", async ([, family, keys, rightFloor]) => {
  const material = defineMaterialFile(family, { alphaPrepass: true, ...keys });
  const nodes = [createQuad(material, { position: [0, 0, 1] }), createQuad(createMatteMaterial())];
  const row = await renderRow(nodes, {
    ...createSunOptions([0, 0, 1]),
    use: [shadows({ cascades: 1, size: 256, distance: 8 })],
  });
  expectNear(row, [1, 0.75, 0.75, 0.75 + rightFloor, rightFloor, rightFloor]);
});

test("particles draw with it in a view that has shadows", async () => {
  const material = defineMaterialFile(leaf, { alphaPrepass: true, meshes: ["particles"] });
  const sprites = emitter({
    material,
    rate: 0,
    bursts: [{ count: 1 }],
    start: -1,
    lifetime: 100,
    velocity: [0, 0, 0],
    size: 2,
  });
  const use = [particles(), shadows({ cascades: 1, size: 256 })];
  expectNear(await renderRow([sprites], { use }), [0.25, 0, 0, 0.75, 0, 0]);
});
