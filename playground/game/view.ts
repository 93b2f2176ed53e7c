import type { Runtime } from "shaderkiln/runtime";
import {
  type Extension,
  fog,
  fxaa,
  particles,
  perspectiveCamera,
  renderTree,
  shadows,
  type View,
} from "shaderkiln/scene";
import { isSoftwareDevice } from "../shared/device.ts";

/** Shared by all levels. Create it before the first `prewarm()`, which compiles its passes. */
export function createView(
  runtime: Runtime,
  canvas: HTMLCanvasElement,
  effects: readonly Extension[],
): View {
  return renderTree(runtime, canvas, {
    camera: perspectiveCamera({ fov: 42, near: 1, far: 140 }),
    use: [
      // The camera distance is constant, so one cascade is enough.
      shadows({ cascades: 1, distance: 30, size: isSoftwareDevice(runtime.device) ? 1024 : 2048 }),
      fog({ start: 24, density: 0.035 }),
      particles(),
      ...effects,
      ...(isSoftwareDevice(runtime.device) ? [] : [fxaa()]),
    ],
  });
}
