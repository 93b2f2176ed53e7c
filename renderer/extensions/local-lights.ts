/**
 * Point and spot lights. In a frame where a light or an entity changed, a compute pass selects each
 * entity's eight brightest lights, so light assignment has no per-entity CPU cost.
 */

import { formatMessage } from "../../format/messages.ts";
import {
  cullLightsPass,
  localLights as localLightsFeature,
} from "../../prelude/generated/chunks.ts";
import { createModelKernel } from "../draw/model-kernel.ts";
import { writeColor } from "../tree/color.ts";
import { getClampedRange, getConeAttenuation, isLightActive, PointLight } from "../tree/light.ts";
import { FRAGMENT } from "../view/bindings.ts";
import type { Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { setWords, WordBuffer } from "../view/word-buffer.ts";

const LIGHTS_BINDING = 7;

/** An entity's record stores light indices in 16 bits. */
const MAX_LIGHTS = 0xffff;

/** The field offsets and size of `pl_LocalLight`, in words. The position is at offset 0. */
const RANGE_OFFSET = 3;
const COLOR_OFFSET = 4;
const CONE_BIAS_OFFSET = 7;
const AXIS_OFFSET = 8;
const LIGHT_WORDS = 12;

/** Enables `pointLight()` and `spotLight()` nodes in a view. */
export function localLights(): Extension {
  return {
    name: "localLights",
    features: [localLightsFeature],
    bindings: [
      { binding: LIGHTS_BINDING, visibility: FRAGMENT, buffer: { type: "read-only-storage" } },
    ],
    install: installLocalLights,
  };
}

function installLocalLights({
  runtime,
  device,
  resources,
  bindings,
  entities,
}: Stage): ExtensionHooks {
  const lights = new Set<PointLight>();
  const lightBuffer = new WordBuffer(resources, GPUBufferUsage.STORAGE);
  const kernel = createModelKernel(runtime, "cull-lights", cullLightsPass);
  const floats = new Float32Array(LIGHT_WORDS);
  const words = new Uint32Array(floats.buffer);
  let isDirty = false;
  bindings.set(LIGHTS_BINDING, { buffer: lightBuffer.buffer });
  return {
    entered(node) {
      if (!(node instanceof PointLight)) return;
      if (lights.size === MAX_LIGHTS) {
        throw new RangeError(
          formatMessage`localLights(): a view supports at most ${MAX_LIGHTS} lights, got ${lights.size + 1}.`,
        );
      }
      lights.add(node);
    },
    left: (node) => lights.delete(node as PointLight),
    prepare(encoder) {
      if (lightBuffer.reserve((lights.size + 1) * LIGHT_WORDS)) {
        bindings.set(LIGHTS_BINDING, { buffer: lightBuffer.buffer });
      }
      let wordOffset = 0;
      for (const light of lights) {
        if (!isLightActive(light)) continue;
        packLight(floats, light);
        setWords(lightBuffer, wordOffset, words);
        wordOffset += LIGHT_WORDS;
      }
      lightBuffer.set(wordOffset + RANGE_OFFSET, 0);
      if (lightBuffer.upload(device.queue) || entities.moved.length) isDirty = true;
      if (!isDirty || !entities.all.length || !kernel.isReady()) return;
      kernel.dispatch(encoder, lightBuffer.buffer, entities.table.buffer, entities.all.length);
      isDirty = false;
    },
  };
}

function packLight(out: Float32Array, light: PointLight): void {
  const world = light.worldMatrix;
  const [coneScale, coneBias] = getConeAttenuation(light);
  out[CONE_BIAS_OFFSET] = coneBias;
  const scale = coneScale / (Math.sqrt(world[8] ** 2 + world[9] ** 2 + world[10] ** 2) || 1);
  for (let component = 0; component < 3; component++) {
    out[component] = world[12 + component]!;
    out[AXIS_OFFSET + component] = world[8 + component]! * scale;
  }
  out[RANGE_OFFSET] = getClampedRange(light);
  writeColor(out, COLOR_OFFSET, light.color, light.intensity);
}
