/** Back faces and mirrored transforms, which reverse a tangent frame or a winding order. */

import { describe, test } from "vitest";
import {
  geometry,
  group,
  program,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { createColorSource } from "../programs/sources.ts";
import { expectNear, normalizeVector } from "../support/vectors.ts";
import { createNormalProbe, listTangentCases, SQUARE } from "./tangent-cases.ts";
import {
  createMatteMaterial,
  createQuad,
  createStylizedMaterial,
  createUnlitMaterial,
} from "./test-materials.ts";
import { createSunOptions, createTestView } from "./test-view.ts";

const decodeDirection = (pixel: number[]) => pixel.map((component) => component - 1);

describe("a double-sided surface", () => {
  test("negates the mapped normal on its back face", async () => {
    const material = createNormalProbe();
    const node = createQuad(material);
    const { hdr } = await createTestView([node], createSunOptions([0, 0, 1]));
    for (const { attributes, scale, expected } of listTangentCases()) {
      node.geometry = geometry(attributes);
      node.setScale(...scale);
      expectNear(decodeDirection((await hdr())()), expected);
    }
  });

  test("keeps world_to_tangent and parallax correct on both faces", async () => {
    const direction = normalizeVector([0.3, -0.4, 1]);
    const body = `s.normal = world_to_tangent(in, vec3f(${direction}));`;
    const roundTrip = createStylizedMaterial("vec3f()", "p.normal + 1", body, {
      doubleSided: true,
    });
    const offset = "vec3f(parallax_uv(in.uv, tangent_view(in), 0, 0.25) - in.uv + 1, 1)";
    const parallax = createUnlitMaterial(offset, [], { doubleSided: true });
    const node = createQuad(roundTrip);
    const { hdr } = await createTestView([node, createQuad(parallax, { position: [9, 0, 0] })]);
    for (const scaleZ of [1, -1]) {
      node.setScale(1, 1, scaleZ).setRotation(0, Math.PI / 4, 0);
      node.material = roundTrip;
      expectNear(decodeDirection((await hdr())()), direction);
      // The view ray enters at 45 degrees, and continues toward increasing U.
      node.material = parallax;
      expectNear(decodeDirection((await hdr())()), [0.25, 0, 0]);
    }
  });
});

describe("a mirrored skeleton", () => {
  /** Every vertex is bound to the child joint. */
  function createSkinnedSquare(material, options = {}) {
    const shape = skinnedGeometry({
      ...SQUARE,
      joints: Array(4).fill([1, 0, 0, 0]).flat(),
      weights: Array(4).fill([1, 0, 0, 0]).flat(),
    });
    const joints = [group(), group()];
    return skinnedMesh(shape, material, { joints, ...options }).add(joints[0].add(joints[1]));
  }

  test("shows its front faces, with the normals of a mirrored static mesh", async () => {
    const node = createSkinnedSquare(createNormalProbe({}));
    const [root, child] = node.joints;
    const { hdr } = await createTestView([node], { use: [skinning()] });
    const [{ expected }] = listTangentCases();
    for (const mirroredNodes of [[root], [], [child], [root, child], [node, root], [node]]) {
      for (const each of [node, root, child])
        each.setScale(mirroredNodes.includes(each) ? -1 : 1, 1, 1);
      const sign = (-1) ** mirroredNodes.length;
      expectNear(decodeDirection((await hdr())()), expected.with(0, expected[0] * sign));
    }
    root.setScale(-1, 1, -1);
    expectNear((await hdr())(), 0);
  });

  test("casts a shadow", async () => {
    const caster = createSkinnedSquare(createMatteMaterial(), { position: [1, 0, 1], scale: 0.3 });
    caster.joints[0].setScale(-1, 1, 1);
    const { hdr } = await createTestView([caster, createQuad(createMatteMaterial())], {
      use: [skinning(), shadows({ cascades: 1, size: 256, distance: 10 })],
      ...createSunOptions([1, 0, 1]),
    });
    const getPixel = await hdr();
    expectNear(getPixel(), 0);
    for (const column of [4, 30]) expectNear(getPixel(column), Math.SQRT1_2, 0.02);
  });

  test("does not affect a program, which draws the rest pose", async () => {
    const node = createSkinnedSquare(program({ shader: createColorSource("vec3f(1)") }));
    node.joints[0].setScale(-1, 1, 1);
    const { hdr } = await createTestView([node], { use: [skinning()] });
    expectNear((await hdr())(), 1);
  });
});
