/** Meshes that share a program and a geometry are one draw call, and each keeps its own model. */

import { describe, expect, test } from "vitest";
import { box, mesh, plane, program } from "../../renderer/index.ts";
import { createTestView, getWorldPosition, SIZE } from "../renderer/test-view.ts";
import { recordCalls } from "../support/gpu.ts";
import { expectNear } from "../support/vectors.ts";
import {
  createColorSource,
  createProgramSource,
  createStorageBuffersWgsl,
  createVertexWgsl,
  INSTANCED_VERTEX,
} from "./sources.ts";

const SQUARE = plane();
const LEFT = { position: [-0.5, 0, 0] };
const RIGHT = { position: [0.5, 0, 1] };
const TRANSLATION = "model.matrix[3].xyz";
const COMBINED_UNIFORM =
  "struct All { transform: SceneModel, eye: SceneCamera } @group(0) @binding(0) var<uniform> all: All;";

const createPair = (testProgram) => [LEFT, RIGHT].map((at) => mesh(SQUARE, testProgram, at));

describe("two meshes have their own model", () => {
  test.each([
    ["{ fragment }", TRANSLATION, "", 1],
    ["{ shader }", TRANSLATION, createVertexWgsl(), 1],
    ["an identity `instanceMatrix`", TRANSLATION, INSTANCED_VERTEX, 1],
    [
      "one uniform for the camera and the model",
      "all.transform.matrix[3].xyz * all.eye.position.w",
      COMBINED_UNIFORM,
      1,
    ],
    [
      "a derivative in a branch on the model",
      "getTranslation(in.uv)",
      `fn getTranslation(uv: vec2f) -> vec3f {
        if model.matrix[3].w > 0 { return ${TRANSLATION} + step(9, dpdx(uv.x)); }
        return vec3f();
      }`,
      1,
    ],
    [
      "`instance_index`, which stays 0",
      TRANSLATION,
      createVertexWgsl("model", "@builtin(instance_index) index: u32", "p + f32(index) * 9"),
      2,
    ],
    [
      "a pointer to the uniform",
      "getTranslation()",
      "fn getTranslation() -> vec3f { let m: ptr<uniform, SceneModel> = &model; return m.matrix[3].xyz; }",
      1,
    ],
    ["seven storage buffers", `${TRANSLATION} + sumBuffers()`, createStorageBuffersWgsl(7), 1],
    ["eight storage buffers", `${TRANSLATION} + sumBuffers()`, createStorageBuffersWgsl(8), 2],
    [
      "eight storage buffers, and one uniform for the camera and the model",
      "all.transform.matrix[3].xyz * all.eye.position.w + sumBuffers()",
      COMBINED_UNIFORM + createStorageBuffersWgsl(8),
      2,
    ],
  ])("with %s", async (_, color, declarations, drawCount) => {
    const { hdr, view } = await createTestView(
      createPair(program(createColorSource(color, declarations))),
    );
    const readPixel = await hdr();
    expect([readPixel(8), readPixel(24)]).toEqual([LEFT.position, RIGHT.position]);
    expect(view.stats.draws).toBe(drawCount);
  });
});

test("a vertex stage that returns only a position passes the model to the fragment stage", async () => {
  const source = createProgramSource(`
    @group(0) @binding(0) var<uniform> camera: SceneCamera;
    @group(0) @binding(1) var<uniform> model: SceneModel;
    @vertex fn transformVertex(@location(0) p: vec3f) -> @invariant @builtin(position) vec4f {
      return camera.viewProjection * model.matrix * vec4f(p, 1);
    }
    @fragment fn shade() -> @location(0) vec4f { return model.matrix[3]; }`);
  const readPixel = await (await createTestView(createPair(program(source)))).hdr();
  expect([readPixel(8), readPixel(24)]).toEqual([LEFT.position, RIGHT.position]);
});

test("each geometry, winding order and per-mesh value is a separate draw call", async () => {
  const shader = createColorSource(
    "tint",
    `${createVertexWgsl()} @group(1) @binding(0) var<uniform> tint: vec3f;`,
  );
  const shared = program(shader).set({ tint: [1, 2, 3] });
  const perMesh = program({ shader, bindings: { tint: (node) => node.position } });
  const { hdr, view } = await createTestView([
    mesh(SQUARE, shared, { position: [-0.5, 0.5, 0] }),
    mesh(SQUARE, shared, { position: [0.5, 0.5, 0], scale: [-1, 1, 1] }),
    mesh(box(), shared, { position: [9, 0, 0] }),
    mesh(SQUARE, perMesh, { position: [-0.5, -0.5, 0] }),
    mesh(SQUARE, perMesh, { position: [0.5, -0.5, 0] }),
  ]);
  const readPixel = await hdr();
  expect([readPixel(8, 8), readPixel(24, 8), readPixel(8, 24), readPixel(24, 24)]).toEqual([
    [1, 2, 3],
    [1, 2, 3],
    [-0.5, -0.5, 0],
    [0.5, -0.5, 0],
  ]);
  expect(view.stats.draws).toBe(5);
});

test("blended meshes are drawn back to front in one draw call", async () => {
  const source = createProgramSource(`${createVertexWgsl()}
    @fragment fn shade() -> @location(0) vec4f { return vec4f(vec3f(model.matrix[3].z), 0.5); }`);
  const glass = program(source, { blend: "alpha" });
  const { hdr, view } = await createTestView(
    [2, 4, 1].map((z) => mesh(SQUARE, glass, { position: [0, 0, z] })),
  );
  expectNear((await hdr())(), 4 / 2 + 2 / 4 + 1 / 8);
  expect(view.stats.draws).toBe(1);
});

test("a mesh per pixel is one draw call, which is not re-recorded as meshes come and go", async () => {
  const testProgram = program(createColorSource(TRANSLATION, createVertexWgsl()));
  const geometry = plane({ width: 2 / SIZE, height: 2 / SIZE });
  const positions = Array.from({ length: SIZE * SIZE }, (_, index) => [
    ...getWorldPosition(index % SIZE, Math.floor(index / SIZE)),
    0,
  ]);
  const nodes = positions.map((position) => mesh(geometry, testProgram, { position }));
  const { hdr, view, runtime } = await createTestView(nodes);
  expect((await hdr()).all()).toEqual(positions);

  for (const node of nodes.slice(0, 3)) node.remove();
  view.root.add(mesh(geometry, testProgram, { position: positions[1] }));
  const calls = recordCalls(() => view.render(), "GPUDevice.createRenderBundleEncoder");
  expect(calls.createRenderBundleEncoder).toEqual([]);
  expect((await hdr()).all()).toEqual(positions.with(0, [0, 0, 0]).with(2, [0, 0, 0]));
  expect([view.stats.draws, runtime.stats.createdAfterLoad]).toEqual([1, 0]);
});
