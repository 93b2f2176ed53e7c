import { distanceFog } from "../../prelude/generated/chunks.ts";
import type { Color } from "../../runtime/index.ts";
import { writeColor } from "../tree/color.ts";
import { FRAGMENT } from "../view/bindings.ts";
import type { Extension } from "../view/extension.ts";
import { setWords, WordBuffer } from "../view/word-buffer.ts";

const FOG_BINDING = 10;

/** The uniform is the RGB color, then `density`, `start` and `falloff`. In floats. */
const DENSITY_OFFSET = 3;
const FOG_FLOATS = 6;

export interface FogSettings {
  /** Default: the view's background. */
  color?: Color;
  /** The extinction per meter, at height 0. Default: 0.02. */
  density: number;
  /** The distance from the camera at which fog begins, in meters. Default: 0. */
  start: number;
  /** The density falls by a factor of e per `1 / falloff` meters of height. Default: 0. */
  falloff: number;
}

/** Applies fog to every surface. Its settings are properties that can change between frames. */
export function fog(options: Partial<FogSettings> = {}): Extension & FogSettings {
  const extension: Extension & FogSettings = {
    density: 0.02,
    start: 0,
    falloff: 0,
    ...options,
    name: "fog",
    features: [distanceFog],
    bindings: [{ binding: FOG_BINDING, visibility: FRAGMENT, buffer: {} }],
    install({ device, resources, bindings, settings }) {
      const uniforms = new WordBuffer(resources, GPUBufferUsage.UNIFORM);
      const floats = new Float32Array(FOG_FLOATS);
      const words = new Uint32Array(floats.buffer);
      bindings.set(FOG_BINDING, { buffer: uniforms.buffer });
      return {
        update() {
          writeColor(floats, 0, extension.color ?? settings.background);
          floats.set([extension.density, extension.start, extension.falloff], DENSITY_OFFSET);
          setWords(uniforms, 0, words);
          uniforms.upload(device.queue);
        },
      };
    },
  };
  return extension;
}
