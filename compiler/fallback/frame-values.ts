/** The values of `camera`, `model` and `sun` on the sample quad. */

import { packCamera } from "../../format/camera.ts";
import { SAMPLE_SCENE } from "../../format/sample-scene.ts";
import type { TracedValue } from "./graph.ts";
import { QUAD_SIZE } from "./sample-quad.ts";

const AXES = [0, 1, 2, 3];
const IDENTITY = AXES.map((column) => AXES.map((row) => Number(row === column)));

/** Returns the members of the frame value `name` in declaration order, if there is such a value. */
export function getSampleFrameValue(name: string): TracedValue | undefined {
  const { position, near, far, sunDirection, sunColor } = SAMPLE_SCENE;
  if (name === "sun") return [sunDirection, sunColor];
  if (name === "model") return [IDENTITY, IDENTITY, IDENTITY];
  if (name !== "camera") return undefined;
  const floats = packCamera(SAMPLE_SCENE);
  const matrices = Array.from({ length: floats.length / 16 }, (_, index) =>
    AXES.map((column) => AXES.map((row) => floats[index * 16 + column * 4 + row] as number)),
  );
  return [...matrices, position, Math.fround(near), far, [QUAD_SIZE, QUAD_SIZE]];
}
