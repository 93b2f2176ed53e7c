/** A square with a tilted tangent-space normal, under every combination of mirrorings. */

import { normalizeVector } from "../support/vectors.ts";
import { createStylizedMaterial } from "./test-materials.ts";

const MAPPED_NORMAL = normalizeVector([0.3, 0.5, 1]);

/** Faces +Z, with U along +X and the texture's top along +Y. */
export const SQUARE = {
  positions: [-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0],
  normals: Array(4).fill([0, 0, 1]).flat(),
  uvs: [0, 0, 0, 1, 1, 1, 1, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

/** Creates a material whose color is its world-space shading normal plus 1. */
export const createNormalProbe = (record: object = { doubleSided: true }) =>
  createStylizedMaterial("vec3f()", "p.normal + 1", `s.normal = vec3f(${MAPPED_NORMAL});`, record);

/** `expected` is the shading normal that glTF specifies, for a camera on the +Z axis. */
export function listTangentCases() {
  const cases = [];
  for (const scale of [
    [1, 1, 1],
    [-1, 1, 1],
    [-1, 1, -1],
    [1, 1, -1],
  ]) {
    for (const uSign of [1, -1]) {
      const uvs = uSign > 0 ? SQUARE.uvs : [1, 0, 1, 1, 0, 1, 0, 0];
      const tangents = Array(4).fill([uSign, 0, 0, uSign]).flat();
      // The camera sees the back face if Z is negated, and the whole normal is then negated too.
      const expected = MAPPED_NORMAL.map(
        (component, axis) => component * (axis === 0 ? uSign : 1) * scale[axis] * scale[2],
      );
      cases.push({ attributes: { ...SQUARE, uvs }, scale, expected });
      cases.push({ attributes: { ...SQUARE, uvs, tangents }, scale, expected });
    }
  }
  return cases;
}
