import type { Color, Vec3 } from "../../runtime/index.ts";
import { toLinear } from "./color.ts";
import { type NodeOptions, SceneNode } from "./node.ts";

interface LightOptions extends NodeOptions {
  /** Default: white. */
  readonly color?: Color;
  /** Intensity 1 at a distance of one meter matches a sun of intensity 1. Default: 1. */
  readonly intensity?: number;
  /** The distance at which the light attenuates to zero, in meters. Default: 10. */
  readonly range?: number;
}

interface SpotOptions extends LightOptions {
  /** The angle from the cone's axis to its edge, in degrees. Default: 30. */
  readonly angle?: number;
  /** The fraction of `angle` over which the cone fades out. Default: 0.25. */
  readonly softness?: number;
}

/** An omnidirectional light with inverse-square attenuation. It casts no shadow. */
export class PointLight extends SceneNode {
  override readonly needs = "localLights";
  intensity: number;
  range: number;

  #color: Vec3;

  constructor(options: LightOptions) {
    super(options);
    this.#color = toLinear(options.color ?? [1, 1, 1]);
    this.intensity = options.intensity ?? 1;
    this.range = options.range ?? 10;
  }

  get color(): Vec3 {
    return this.#color;
  }

  set color(color: Color) {
    this.#color = toLinear(color);
  }
}

/** A cone of light along local -Z. */
export class SpotLight extends PointLight {
  angle: number;
  softness: number;

  constructor(options: SpotOptions) {
    super(options);
    this.angle = options.angle ?? 30;
    this.softness = options.softness ?? 0.25;
  }
}

export function isLightActive({ shown, intensity, range }: PointLight): boolean {
  return shown && intensity > 0 && range > 0;
}

/** Clamps `range` so that its square does not overflow an `f32` in the shader. */
export function getClampedRange({ range }: PointLight): number {
  return Math.min(range, 1e18);
}

/** The angular attenuation is `sharpness * cos(angle from the axis) + offset`. */
export function getConeAttenuation(light: PointLight): [sharpness: number, offset: number] {
  if (!(light instanceof SpotLight)) return [0, 1];
  const angle = (light.angle * Math.PI) / 180;
  const outerCosine = Math.cos(angle);
  const sharpness = 1 / Math.max(Math.cos(angle * (1 - light.softness)) - outerCosine, 1e-4);
  return [sharpness, -outerCosine * sharpness];
}

export function pointLight(options: LightOptions = {}): PointLight {
  return new PointLight(options);
}

export function spotLight(options: SpotOptions = {}): SpotLight {
  return new SpotLight(options);
}
