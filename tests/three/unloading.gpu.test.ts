import { Group, Scene } from "three/webgpu";
import { expect, test, vi } from "vitest";
import { prewarm } from "../../adapters/three/index.ts";
import { device } from "../renderer/test-view.ts";
import {
  createImageFamily,
  defineLevel,
  openLevels,
  trackTextureArrays,
} from "../runtime/support/levels.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createTestScene } from "./harness.ts";

stubImageDecoder();

test("a disposed level keeps only what a mesh in the scene uses, and can load again", async () => {
  const { server, defineMaterials } = await openLevels();
  const getArrays = trackTextureArrays(device);
  const waitForArrays = (expected) =>
    vi.waitFor(() => expect(getArrays()).toEqual(expected), 20_000);
  const materials = ["ff0000", "00ff00"].flatMap((name) =>
    defineMaterials(createImageFamily(), name),
  );
  const level = defineLevel(...materials);
  const [live, removed] = materials.map((material) => createQuad(material, { visible: false }));
  const parent = new Group().add(live);
  const { renderer, scene, camera, renderHdr } = await createTestScene([parent, removed]);
  const countCachedPipelines = () => renderer._pipelines.caches.size;
  const initialCount = countCachedPipelines();

  removed.removeFromParent();
  level.dispose();
  await waitForArrays(["8x8x1"]);
  expect(countCachedPipelines()).toBe(initialCount - 1);
  live.visible = true;
  expectNear((await renderHdr())(), [1, 0, 0]);
  expect(server.requests).toHaveLength(2);

  parent.removeFromParent();
  await waitForArrays([]);
  expect(countCachedPipelines()).toBe(initialCount - 2);

  scene.add(Object.assign(removed, { visible: true }));
  await prewarm(renderer, scene, camera);
  expectNear((await renderHdr())(), [0, 1, 0]);
});

test("a clone that is assigned just before the disposal keeps its texture", async () => {
  const { server, defineMaterials } = await openLevels();
  const level = defineLevel(...defineMaterials(createImageFamily(), "ff0000"));
  const quad = createQuad(level.uses[0][0]);
  const { renderHdr } = await createTestScene([quad]);
  quad.material = quad.material.clone();
  level.dispose();
  expectNear((await renderHdr())(), [1, 0, 0]);
  expect(server.requests).toHaveLength(1);
});

test("a prewarm does not wait for the textures of another scene", async () => {
  const { server, defineMaterials } = await openLevels();
  const [slow, fast] = defineMaterials(createImageFamily(), "ff0000", "00ff00");
  const { renderer, scene, camera, renderHdr } = await createTestScene([new Group()]);
  const held = server.holdResponse("ff0000");
  const slowQuad = createQuad(slow);
  const slowPrewarm = prewarm(renderer, new Scene().add(slowQuad), camera);
  const response = await held;

  await prewarm(renderer, scene.add(createQuad(fast)), camera);
  expectNear((await renderHdr())(), [0, 1, 0]);
  response.send();
  await slowPrewarm;
  scene.clear().add(slowQuad);
  expectNear((await renderHdr())(), [1, 0, 0]);
});
