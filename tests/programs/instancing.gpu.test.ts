/** Instanced and skinned meshes that a program draws. */

import { describe, expect, test, vi } from "vitest";
import {
  group,
  instancedMesh,
  mesh,
  plane,
  program,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { lambert, unlit } from "../../renderer/shading/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { createMatteMaterial } from "../renderer/test-materials.ts";
import {
  createSunOptions,
  createTestView,
  device,
  getWorldPosition,
  SIZE,
} from "../renderer/test-view.ts";
import { uploadBuffer } from "../support/uploads.ts";
import { expectNear } from "../support/vectors.ts";
import {
  compileProgramRecord,
  createColorSource,
  createFragmentWgsl,
  createProgramSource,
  createVertexWgsl,
  INSTANCED_VERTEX,
  SKINNED_VERTEX,
} from "./sources.ts";

const SQUARE = plane();
const BLACK = [0, 0, 0];
const WHITE = [1, 1, 1];

const createMatrices = (...transforms) =>
  transforms.flatMap((transform) => [...group(transform).worldMatrix]);

const translateX = (...offsets: number[]) =>
  createMatrices(...offsets.map((x) => ({ position: [x, 0, 0] })));

const VERTEX_STAGES = [
  ["the standard vertex stage", ""],
  ["a custom vertex stage", INSTANCED_VERTEX],
];

describe.each(VERTEX_STAGES)("instances with %s", (_, vertex) => {
  test("are transformed by their matrix and then the mesh's, normals included", async () => {
    const rotation = [0, Math.PI / 4, 0];
    const matrices = createMatrices(
      { position: [-0.25, 0, 0], rotation },
      { position: [0.25, 0, 0], rotation, scale: [-1, 1, 1] },
    );
    const source = createColorSource("vec3f(in.normal.xz, model.matrix[0].x)", vertex);
    const node = instancedMesh(plane({ width: 0.5 }), program(source), {
      matrices,
      scale: [2, 1, 1],
    });
    const { hdr, view } = await createTestView([node]);
    // Scaling X by two halves a normal's X. Mirroring the square in its own plane changes nothing.
    const expected = [1 / Math.sqrt(5), 2 / Math.sqrt(5), 2];
    const readPixel = await hdr();
    expectNear(
      [...readPixel(8), ...readPixel(16), ...readPixel(24)],
      [...expected, ...BLACK, ...expected],
    );
    expect(view.stats.draws).toBe(2);
    node.setScale(-2, 1, 1);
    expectNear((await hdr())(8), [-expected[0], expected[1], -2]);
  });

  test("are blended back to front, and sorted among other meshes as a whole", async () => {
    const source = createProgramSource(`${vertex}
      @fragment fn shade(in: SceneVarying) -> @location(0) vec4f {
        return vec4f(vec3f(in.worldPosition.z), 0.5);
      }`);
    const glass = program(source, { blend: "alpha" });
    const matrices = createMatrices(...[2, 3, 1].map((z) => ({ position: [0, 0, z] })));
    const { hdr, view } = await createTestView([
      mesh(SQUARE, glass, { position: [0, 0, 4] }),
      instancedMesh(SQUARE, glass, { matrices }),
      mesh(SQUARE, glass, { position: [0, 0, -1] }),
    ]);
    expectNear((await hdr())(), 4 / 2 + 3 / 4 + 2 / 8 + 1 / 16 - 1 / 32);
    expect(view.stats.draws).toBe(3);
  });
});

test("thousands of instances are one draw call", async () => {
  const transforms = Array.from({ length: SIZE * SIZE * 4 }, (_, index) => ({
    position: [...getWorldPosition(index % SIZE, Math.floor(index / SIZE) % SIZE), 0],
    scale: [2 / SIZE, 2 / SIZE, 1],
  }));
  const light = unlit({ color: [0.25, 0.5, 1], blend: "add" });
  const node = instancedMesh(SQUARE, light, { matrices: createMatrices(...transforms) });
  const { hdr, view } = await createTestView([node]);
  expect(new Set((await hdr()).all().map(String))).toEqual(new Set(["1,2,4"]));
  expect(view.stats.draws).toBe(1);
});

test("count, matrices, geometry, visibility and culling apply without a new pipeline", async () => {
  const node = instancedMesh(SQUARE, lambert(), { capacity: 3, matrices: translateX(-0.5, 0.5) });
  const { hdr, view, runtime } = await createTestView([node], createSunOptions([0, 0, 1]));
  const readFrame = async () => {
    const readPixel = await hdr();
    return [readPixel(8)[0], readPixel(24)[0], view.stats.draws];
  };
  expect(await readFrame()).toEqual([1, 1, 1]);
  node.count = 1;
  expect(await readFrame()).toEqual([1, 0, 1]);
  node.setMatrices(translateX(50));
  expect(await readFrame()).toEqual([0, 0, 0]);
  node.setPosition(-49.5, 0, 0);
  expect(await readFrame()).toEqual([0, 1, 1]);
  node.geometry = plane({ width: 4 });
  expect(await readFrame()).toEqual([1, 1, 1]);
  node.visible = false;
  expect(await readFrame()).toEqual([0, 0, 0]);
  node.visible = true;
  node.remove();
  expect(await readFrame()).toEqual([0, 0, 0]);
  view.root.add(node);
  expect(await readFrame()).toEqual([1, 1, 1]);
  node.count = 0;
  expect(await readFrame()).toEqual([0, 0, 0]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test.each(["opaque", "blend"])(
  "`instance_index` indexes a storage buffer in the %s queue",
  async (queue) => {
    const shader = createColorSource(
      "vec3f(1)",
      `@group(1) @binding(0) var<storage> offsets: array<f32>;
      ${createVertexWgsl("model", "@builtin(instance_index) index: u32", "p + vec3f(offsets[index], 0, 0)")}`,
    );
    const offsets = uploadBuffer(device, GPUBufferUsage.STORAGE, Float32Array.of(-0.75, 0.75, 0));
    const testProgram = program({ shader, queue, draw: { bounds: 1 }, bindings: { offsets } });
    const { hdr, view } = await createTestView([instancedMesh(SQUARE, testProgram, { count: 2 })]);
    const readPixel = await hdr();
    expect([readPixel(4), readPixel(16), readPixel(28)]).toEqual([WHITE, BLACK, WHITE]);
    expect(view.stats.draws).toBe(1);
  },
);

test("a hot update can replace the standard vertex stage of an instanced mesh", async () => {
  const live = hot.defineProgram("instanced", compileProgramRecord(createFragmentWgsl("vec3f(1)")));
  const { hdr } = await createTestView([
    instancedMesh(SQUARE, program(live), { matrices: translateX(0.5) }),
  ]);
  expect((await hdr())(28)).toEqual(WHITE);
  const edited = createFragmentWgsl("vec3f(2)", INSTANCED_VERTEX);
  hot.defineProgram("instanced", compileProgramRecord(edited));
  await vi.waitFor(async () => expect((await hdr())(28)).toEqual([2, 2, 2]), 20_000);
});

test("the bounding sphere contains every instance that is drawn", () => {
  const node = instancedMesh(SQUARE, unlit(), { matrices: translateX(2, -6, 0, 99), count: 3 });
  const { x, y, z, radius } = node.sphere;
  expectNear([x, y, z, radius], [-2, 0, 0, 4 + Math.SQRT1_2]);
});

test.each([
  [() => instancedMesh(SQUARE, createMatteMaterial(), { count: 1 }), "must be a program()"],
  [() => instancedMesh(SQUARE, unlit(), {}), "got undefined"],
  [() => instancedMesh(SQUARE, unlit(), { capacity: 2, count: 3 }), "from 0 to 2"],
  [() => instancedMesh(SQUARE, unlit(), { matrices: [1, 2] }), "16 numbers per instance, got 2"],
  [() => instancedMesh(SQUARE, unlit(), { count: 1 }).setMatrices(translateX(0), 1), "got 2"],
  [() => instancedMesh(SQUARE, unlit(), { matrices: Array(16).fill(NaN) }), "matrices[0]"],
])("invalid arguments throw: %#", (createNode, message) => {
  expect(createNode).toThrow(message);
});

/** The unit square, weighted equally to two joints. */
const SKINNED_SQUARE = skinnedGeometry({
  positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0],
  indices: [0, 1, 2, 0, 2, 3],
  joints: Array(4).fill([0, 1, 0, 0]).flat(),
  weights: Array(4).fill([0.5, 0.5, 0, 0]).flat(),
});

function createSkinnedSquare(testProgram) {
  const joints = [group(), group()];
  return skinnedMesh(SKINNED_SQUARE, testProgram, { joints }).add(...joints);
}

test.each([
  ["`skinning: true`", "", { skinning: true }],
  ["sceneSkinMatrix()", SKINNED_VERTEX, {}],
  [
    "sceneJointMatrix()",
    createVertexWgsl("sceneTransform(model, (sceneJointMatrix(0) + sceneJointMatrix(1)) * 0.5)"),
    {},
  ],
])("%s poses each mesh of one draw call", async (_, vertex, draw) => {
  const testProgram = program(createColorSource("in.normal", vertex), draw);
  const [left, right] = [createSkinnedSquare(testProgram), createSkinnedSquare(testProgram)];
  const { hdr, view, runtime } = await createTestView([left, right], { use: [skinning()] });
  left.joints[0].setPosition(-1.5, 0, 0);
  for (const joint of right.joints) joint.setPosition(0.75, 0, 0).setRotation(0, Math.PI / 6, 0);
  const readPixel = await hdr();
  expectNear(
    [...readPixel(4), ...readPixel(16), ...readPixel(28)],
    [0, 0, 1, ...BLACK, 0.5, 0, Math.sqrt(0.75)],
  );
  expect([view.stats.draws, runtime.stats.createdAfterLoad]).toEqual([1, 0]);

  for (const joint of left.joints) joint.setScale(-1, 1, 1);
  expectNear((await hdr())(4), [0, 0, 1]);
});

test("a mesh that its program cannot draw is reported with the fix", async () => {
  const plain = program(createColorSource("vec3f(1)", createVertexWgsl()), { skinning: true });
  const { hdr, reports } = await createTestView(
    [
      mesh(SKINNED_SQUARE, program(createColorSource("vec3f(1)", SKINNED_VERTEX))),
      instancedMesh(SQUARE, plain, { count: 2 }),
      createSkinnedSquare(plain),
    ],
    { use: [skinning()] },
  );
  expect((await hdr())()).toEqual(BLACK);
  expect(reports.map(({ subject }) => subject)).toEqual(
    ["skinnedMesh()", "`instanceMatrix`", "`sceneSkinMatrix()`"].map((fix) =>
      expect.stringContaining(fix),
    ),
  );
});

test("an override may have the name of a builtin that only the instanced stage calls", async () => {
  const overrides = "override determinant = 0.25; override dot = 1.0; override gain = 1.0;";
  const source = createColorSource("vec3f(determinant, dot, gain)", overrides);
  const material = program(source, { constants: { dot: 0.5, gain: 2 } });
  const { hdr, reports } = await createTestView([
    instancedMesh(SQUARE, material, { matrices: translateX(-0.5) }),
    mesh(SQUARE, material, { position: [0.5, 0, 0] }),
  ]);
  const readPixel = await hdr();
  expect([...readPixel(8), ...readPixel(24)]).toEqual([0.25, 0.5, 2, 0.25, 0.5, 2]);
  expect(reports).toEqual([]);
});
