/** The camera, lighting and backdrop around an exhibit. */

import type { CameraPreset } from "../camera-presets.ts";
import { FOG, SUN } from "../daylight.ts";
import type { Point } from "../parametric-surface.ts";
import type { Exhibit, Prop } from "./exhibits.ts";
import { CUBE } from "./shapes.ts";

const DEFAULT_CAMERA: CameraPreset = { position: [0, 2.1, 3.8], lookAt: [0, 0.72, 0], fov: 30 };

/** What the view shows around its meshes. `fog` holds the settings of the `fog()` extension. */
export interface Staging {
  readonly camera: CameraPreset;
  readonly sun: { direction: Point; color: `#${string}`; intensity: number };
  readonly fog: { color: Point | `#${string}`; start: number; density: number; falloff: number };
}

/** Returns a box around the camera that hides the environment map, and a floor at Y = 0. */
export function createBackdrop({ backdrop: tint, isLandscape }: Exhibit): Prop[] {
  const sky: Prop = { shape: CUBE, material: "backdrop", position: [0, 0, 0], scale: 230, tint };
  const floor: Prop = { ...sky, material: "matte", position: [0, -0.5, 0], scale: [230, 1, 230] };
  return isLandscape ? [sky] : [sky, floor];
}

export function getStaging(exhibit: Exhibit): Staging {
  const { backdrop, camera = DEFAULT_CAMERA, sunlight = 1, isLandscape } = exhibit;
  return {
    camera,
    sun: { ...SUN, intensity: sunlight },
    // The fog blends the ground into the sky.
    fog: isLandscape
      ? { color: FOG.color, start: 15, density: 0.022, falloff: 0.22 }
      : { color: backdrop, start: 6, density: 0.15, falloff: 0 },
  };
}
