/** Per-render uniforms shared by all surfaces: the camera, the wind and the time. */

import { renderGroup, uniform } from "three/tsl";
import type { Camera, Node } from "three/webgpu";
import type { Vec3 } from "../../runtime/materials/types.ts";
import { wrapTime } from "../../runtime/structs.ts";

export interface FrameConditions {
  /** The shader time in seconds. Set it to pause or scale time. Default: the three.js clock. */
  time?: number | undefined;
  wind: Vec3;
}

export const conditions: FrameConditions = { wind: [0, 0, 0] };

/** The camera of the last non-shadow render, so that `vertex()` matches in shadow passes. */
let mainCamera: Camera | null;

export const mainCameraMatrix: Node = uniform("mat4")
  .setName("pl_eye")
  .setGroup(renderGroup)
  .onRenderUpdate(({ camera, material }) => {
    if (!("isShadowPassMaterial" in (material as object))) mainCamera = camera;
    return (mainCamera ?? camera)?.matrixWorld;
  });

/** The wind in `xyz` and the time in `w`. */
export const windAndTime: Node<"vec4"> = uniform("vec4")
  .setName("pl_air")
  .setGroup(renderGroup)
  .onRenderUpdate(({ time }, { value }) =>
    value.set(...conditions.wind, wrapTime(conditions.time ?? time)),
  );
