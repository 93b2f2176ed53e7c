import { InstancedBufferAttribute, InstancedMesh, Matrix4, PlaneGeometry } from "three/webgpu";
import { expect, test } from "vitest";
import { setInstance, toNodeMaterial } from "../../adapters/three/index.ts";
import { setGlobals } from "../../runtime/index.ts";
import { createUnlitMaterial } from "../renderer/test-materials.ts";
import { createVertexFunction } from "../support/shaders.ts";
import { createQuad, createTestScene } from "./harness.ts";

test("arrays, matrices and globals reach both stages", async () => {
  const material = createUnlitMaterial(
    "params.m * vec3f(params.a[i32(in.uv.x * 2)], globals.big[999 - i32(in.uv.x * 2)].w, globals.shift)",
    [
      "bounds: 2",
      "param m: mat3x3f",
      "param a: array<f32, 2> = (1, 2)",
      "global shift: f32 = 0",
      "global big: array<vec4f, 1000>",
    ],
    {},
    createVertexFunction("vec3f(globals.shift, 0, 0)"),
  );
  const { renderHdr } = await createTestScene([createQuad(material)]);
  expect((await renderHdr())(24)).toEqual([2, 0, 0]);
  setGlobals({ shift: 1, big: new Float32Array(4000).fill(5, 3999) });
  const getPixel = await renderHdr();
  expect([...getPixel(8), ...getPixel(24)]).toEqual([0, 0, 0, 1, 5, 1]);
});

test("instance vectors come from setInstance() or from an attribute", async () => {
  const material = createUnlitMaterial("instance.team + instance.glow", [
    "instance heat: vec2f = (0, 0)",
    "instance team: color = (0, 0, 0)",
    "instance glow: vec3f = (0, 0, 0)",
  ]);
  const geometry = new PlaneGeometry(2, 2);
  geometry.setAttribute(
    "instance_team",
    new InstancedBufferAttribute(Float32Array.of(1, 2, 3, 4, 5, 6), 3),
  );
  const instances = new InstancedMesh(geometry, toNodeMaterial(material), 2);
  instances.setMatrixAt(0, new Matrix4().makeTranslation(-1, 0, 0));
  instances.setMatrixAt(1, new Matrix4().makeTranslation(1, 0, 0));
  setInstance(instances, material, { glow: [10, 20, 30] });
  const getPixel = await (await createTestScene([instances])).renderHdr();
  expect([...getPixel(8), ...getPixel(24)]).toEqual([11, 22, 33, 14, 25, 36]);
});
