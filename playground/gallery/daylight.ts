/** Sun, fog and environment map. Clouds and a sharp horizon add detail to reflections. */

import { smoothstep } from "../shared/math.ts";
import { sampleFractalNoise } from "./noise.ts";

const WIDTH = 256;
const HEIGHT = 128;

const HAZE_COLOR = [0.66, 0.76, 0.9] as const;
const ZENITH_COLOR = [0.16, 0.33, 0.72];
const CLOUD_COLOR = [1.9, 1.85, 1.8];
const GROUND_COLOR = [0.07, 0.085, 0.05];

export const SUN = { direction: [-0.35, 0.55, 0.75], color: "#ffedd2", intensity: 1.5 } as const;
export const ENVIRONMENT_OPTIONS = { size: 128, intensity: 0.6 };
export const SHADOWS = { distance: 120 };
export const FOG = { color: HAZE_COLOR, density: 0.0005 };

function mixColors(from: readonly number[], to: readonly number[], fraction: number): number[] {
  return from.map((channel, index) => channel + ((to[index] ?? channel) - channel) * fraction);
}

export function createEnvironmentMap(): {
  width: number;
  height: number;
  data: Float32Array<ArrayBuffer>;
} {
  const data = new Float32Array(WIDTH * HEIGHT * 4);
  for (let texel = 0; texel < WIDTH * HEIGHT; texel++) {
    const azimuth = ((texel % WIDTH) / WIDTH) * 2 * Math.PI;
    const elevation = (0.5 - (Math.floor(texel / WIDTH) + 0.5) / HEIGHT) * Math.PI;
    const cloudDistance = (1.6 * Math.cos(elevation)) / (Math.abs(Math.sin(elevation)) + 0.35);
    const cloudCover = sampleFractalNoise(
      Math.cos(azimuth) * cloudDistance + 20,
      Math.sin(azimuth) * cloudDistance + 20,
      4,
    );
    const clearColor = mixColors(HAZE_COLOR, ZENITH_COLOR, smoothstep(-0.2, 0.8, elevation));
    const skyColor = mixColors(
      clearColor,
      CLOUD_COLOR,
      smoothstep(0.52, 0.78, cloudCover) * smoothstep(0, 0.4, elevation),
    );
    data.set(mixColors(GROUND_COLOR, skyColor, smoothstep(-0.02, 0.02, elevation)), texel * 4);
  }
  return { width: WIDTH, height: HEIGHT, data };
}
