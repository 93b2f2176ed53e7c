import { expect, test, vi } from "vitest";
import { emitter, mesh, particles, plane, screenEffects, shadows } from "../../renderer/index.ts";
import { defineScene } from "../../runtime/internal.ts";
import {
  createImageFamily,
  defineLevel,
  openLevels,
  trackTextureArrays,
} from "../runtime/support/levels.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { compileFamily } from "../support/records.ts";
import { createPostShader } from "../support/shaders.ts";
import { createTestView, device } from "./test-view.ts";

stubImageDecoder();

const createQuad = (material) => mesh(plane(), material);

test("a level without meshes is freed in the next frame", async () => {
  const { defineMaterials } = await openLevels();
  const getArrays = trackTextureArrays(device);
  const materials = defineMaterials(createImageFamily(), "ff0000", "00ff00");
  const level = defineLevel(...materials);
  const quads = materials.map(createQuad);
  const { view } = await createTestView(quads, { use: [shadows()] });
  view.render();
  expect(getArrays()).toEqual(["8x8x2"]);
  quads[0].remove();
  level.dispose();
  quads[1].remove();
  view.render();
  expect(getArrays()).toEqual([]);
});

test.each([
  ["removed", (quad) => quad.remove()],
  ["given another material", (quad, material) => Object.assign(quad, { material })],
])("a live mesh keeps its material until it is %s", async (_, unassign) => {
  const { server, defineMaterials } = await openLevels();
  const getArrays = trackTextureArrays(device);
  const family = createImageFamily();
  const [unused, live] = defineMaterials(family, "00ff00", "ff0000");
  const level = defineLevel(unused, live);
  const quad = createQuad(live);
  const { runtime, hdr } = await createTestView([quad]);
  const waitForArrays = (expected) =>
    vi.waitFor(async () => expect(await hdr().then(getArrays)).toEqual(expected), 20_000);
  level.dispose();
  await waitForArrays(["8x8x1"]);
  expect((await hdr())()).toEqual([1, 0, 0]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  expect(server.requests).toHaveLength(2);
  unassign(quad, family.material());
  await waitForArrays([]);
});

test("a clone that is assigned just before the disposal keeps its texture and pipeline", async () => {
  const { server, defineMaterials } = await openLevels();
  const [original] = defineMaterials(createImageFamily(), "ff0000");
  const level = defineLevel(original);
  const quad = createQuad(original);
  const { runtime, hdr } = await createTestView([quad]);
  quad.material = original.clone();
  level.dispose();
  expect((await hdr())()).toEqual([1, 0, 0]);
  expect(runtime.paramAllocator.has(original)).toBe(false);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  expect(server.requests).toHaveLength(1);
});

test("a disposed level's material, clone and shader load again when a mesh uses them", async () => {
  const { server, defineMaterials } = await openLevels();
  const families = [0, 1, 2].map(() => createImageFamily());
  const materials = families.flatMap((family) => defineMaterials(family, "ff0000"));
  const level = defineLevel(...materials);
  const cases = [
    [materials[0], [1, 0, 0]],
    [materials[1].clone(), [1, 0, 0]],
    [families[2].material({ image: server.getUrl("00ff00") }), [0, 1, 0]],
  ];
  const { view, runtime, hdr } = await createTestView([]);
  level.dispose();
  for (const [material, expected] of cases) {
    const quad = createQuad(material);
    view.root.add(quad);
    await runtime.prewarm();
    expect((await hdr())()).toEqual(expected);
    quad.remove();
  }
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("an emitter and an effect list keep their materials while they use them", async () => {
  const { defineMaterials } = await openLevels();
  const family = createImageFamily('texture image: data = "white"; blend: add');
  const [spark] = defineMaterials(family, "ff0000");
  const effect = compileFamily(createPostShader("vec3f(1)")).material();
  const level = defineScene({ name: "level", uses: [[spark], [effect]], screenEffects: [effect] });
  const [sparks, effects] = [emitter({ material: spark }), screenEffects(level)];
  const { view, runtime } = await createTestView([sparks], { use: [particles(), effects] });
  const renderAndGetAllocated = () => {
    view.render();
    return [spark, effect].map(runtime.paramAllocator.has);
  };
  level.dispose();
  expect(renderAndGetAllocated()).toEqual([true, true]);
  sparks.remove();
  expect(renderAndGetAllocated()).toEqual([false, true]);
  effects.show([]);
  expect(renderAndGetAllocated()).toEqual([false, false]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});
