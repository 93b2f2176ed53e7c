/**
 * The camera and the sun of a surface that is evaluated outside a scene: in a fallback or a bake. The
 * camera is orthographic, and frames the unit square of the XY plane from 1 meter away.
 */

const NEAR = 0.1;
const FAR = 1000;

interface SampleScene {
  readonly view: readonly number[];
  readonly projection: readonly number[];
  readonly position: readonly number[];
  readonly forward: readonly number[];
  readonly near: number;
  readonly far: number;
  readonly sunDirection: readonly number[];
  readonly sunColor: readonly number[];
}

export const SAMPLE_SCENE: SampleScene = {
  view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.5, -0.5, -1, 1],
  projection: [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1 / (NEAR - FAR), 0, 0, 0, NEAR / (NEAR - FAR), 1],
  position: [0.5, 0.5, 1],
  forward: [0, 0, -1],
  near: NEAR,
  far: FAR,
  sunDirection: [0, 1, 0],
  sunColor: [1, 1, 1],
};
