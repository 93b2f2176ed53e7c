import { BufferGeometry, Float32BufferAttribute } from "three/webgpu";
import { test } from "vitest";
import { createNormalProbe, listTangentCases } from "../renderer/tangent-cases.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createTestScene } from "./harness.ts";

function createGeometry({ positions, normals, uvs, tangents, indices }) {
  const geometry = new BufferGeometry()
    .setIndex(indices)
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3))
    .setAttribute("uv", new Float32BufferAttribute(uvs, 2));
  if (tangents) geometry.setAttribute("tangent", new Float32BufferAttribute(tangents, 4));
  return geometry;
}

test("a double-sided surface negates the mapped normal on its back face", async () => {
  const quad = createQuad(createNormalProbe());
  const { renderHdr } = await createTestScene([quad]);
  for (const { attributes, scale, expected } of listTangentCases()) {
    quad.geometry = createGeometry(attributes);
    quad.scale.set(...scale);
    const normal = (await renderHdr())().map((component) => component - 1);
    expectNear(normal, expected);
  }
});
