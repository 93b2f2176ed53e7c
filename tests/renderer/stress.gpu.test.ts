import { expect, test } from "vitest";
import { box, mesh, perspectiveCamera } from "../../renderer/index.ts";
import { recordCalls } from "../support/gpu.ts";
import { nullDevice } from "../support/oracles.ts";
import { createFamily } from "./test-materials.ts";
import { createTestView } from "./test-view.ts";

const MATERIAL_COUNT = 2000;
const INSTANCE_COUNT = 10_000;

const CREATE_METHODS = [
  "Buffer",
  "BindGroup",
  "Texture",
  "RenderBundleEncoder",
  "ShaderModule",
].map((kind) => `GPUDevice.create${kind}`);
const DRAW_METHODS = ["GPURenderBundleEncoder", "GPURenderPassEncoder"].flatMap((type) =>
  ["drawIndexed", "drawIndexedIndirect"].map((method) => `${type}.${method}`),
);

const countBytesWritten = (action: () => void) =>
  recordCalls(action, "GPUQueue.writeBuffer").writeBuffer.reduce(
    (sum, [, , data, , count]) => sum + (count ?? data.length) * data.BYTES_PER_ELEMENT,
    0,
  );

/** Creates a view of a 100 by 100 grid of boxes, with one geometry per family. */
async function createGridView(familyCount: number, options = {}) {
  const families = Array.from({ length: familyCount }, (_, index) =>
    createFamily(
      ["model: unlit", "param glow: f32 = 0"],
      `s.baseColor = vec3f(params.glow, ${index}, 1);`,
    ),
  );
  const shapes = families.map(() => box());
  const materials = Array.from({ length: MATERIAL_COUNT }, (_, index) =>
    families[index % familyCount].material({ glow: index }),
  );
  const nodes = Array.from({ length: INSTANCE_COUNT }, (_, index) =>
    mesh(shapes[index % familyCount], materials[index % MATERIAL_COUNT], {
      position: [(index % 100) - 50, Math.floor(index / 100) - 50, 0],
    }),
  );
  const camera = perspectiveCamera({ position: [0, 0, 100] });
  return { materials, nodes, camera, ...(await createTestView(nodes, { camera, ...options })) };
}

test("each of 10,000 instances has the correct position and material", async () => {
  const { camera, hdr } = await createGridView(3);
  for (const [column, row] of [
    [0, 0],
    [71, 73],
    [99, 99],
  ]) {
    const index = row * 100 + column;
    camera.setPosition(column - 50, row - 50, 1.2);
    expect((await hdr())()).toEqual([index % MATERIAL_COUNT, (index % MATERIAL_COUNT) % 3, 1]);
  }
});

test("200 shaders, 2,000 materials and 10,000 instances take 200 draw calls, and upload only changes", async () => {
  // Counting calls needs no pixels, and the null device creates pipelines without compiling.
  const { materials, nodes, camera, view, runtime } = await createGridView(200, { on: nullDevice });

  const { drawIndexed, drawIndexedIndirect } = recordCalls(view.render, ...DRAW_METHODS);
  expect(drawIndexed.length + drawIndexedIndirect.length).toBe(200);
  expect(runtime.stats.paramsBytes).toBeLessThanOrEqual(2 ** 20);

  const idleBytes = countBytesWritten(view.render);
  expect(idleBytes).toBeLessThan(256);
  materials[7].set({ glow: 1 });
  expect(countBytesWritten(view.render) - idleBytes).toBe(16);
  const rotateEveryTenthNode = () => {
    for (let index = 0; index < INSTANCE_COUNT; index += 10) nodes[index].setRotation(0, 0, index);
    view.render();
  };
  rotateEveryTenthNode();
  expect(countBytesWritten(rotateEveryTenthNode) - idleBytes).toBe(
    16 + 128 * (INSTANCE_COUNT / 10),
  );

  camera.setPosition(21, 23, 1.2);
  expect(
    Object.values(recordCalls(rotateEveryTenthNode, ...CREATE_METHODS, ...DRAW_METHODS)).flat(),
  ).toEqual([]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});
