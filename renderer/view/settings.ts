import type { Color, Vec3 } from "../../runtime/index.ts";
import { type Camera, perspectiveCamera } from "../tree/camera.ts";

export interface Sun {
  /** A vector toward the sun. It need not be normalized. */
  direction: Vec3;
  color: Color;
  /** At 1, a white surface that faces a white sun is as bright as unlit white. */
  intensity: number;
}

/** The hemispheric ambient light, used when the view has no `environment()`. */
export interface Ambient {
  sky: Color;
  ground: Color;
}

/** The settings that can change between frames. */
export interface ViewSettings {
  camera: Camera;
  sun: Sun;
  ambient: Ambient;
  /** The value of `in.wind` in shaders. */
  wind: Vec3;
  /** The clear color. It is tonemapped, so it matches fog of the same color. */
  background: Color;
  /** Multiplies the scene's light before the tonemap. */
  exposure: number;
  /** The scene's resolution as a fraction of the target's. */
  renderScale: number;
}

export interface SettingsOptions extends Partial<Omit<ViewSettings, "sun" | "ambient">> {
  readonly sun?: Partial<Sun>;
  readonly ambient?: Partial<Ambient>;
}

export function applyDefaults(options: SettingsOptions): ViewSettings {
  return {
    camera: options.camera ?? perspectiveCamera({ position: [0, 0, 3] }),
    sun: { direction: [0.5, 0.8, 0.6], color: [1, 1, 1], intensity: 1, ...options.sun },
    ambient: { sky: [0.3, 0.34, 0.4], ground: [0.14, 0.12, 0.1], ...options.ambient },
    wind: options.wind ?? [0, 0, 0],
    background: options.background ?? [0, 0, 0],
    exposure: options.exposure ?? 1,
    renderScale: options.renderScale ?? 1,
  };
}
