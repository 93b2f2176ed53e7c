/** Packs a view's lights into the `SceneLights` struct of `prelude/modules/shading.wgsl`. */

import type { Vec3 } from "../../runtime/index.ts";
import type { SceneSystem, Stage } from "../index.ts";
import { toLinear, writeColor } from "../tree/color.ts";
import { getClampedRange, getConeAttenuation, isLightActive, PointLight } from "../tree/light.ts";
import { getColumn, normalizeVector, subtractVectors } from "../tree/matrix.ts";
import type { TreeObserver } from "../tree/node.ts";

const MAX_LIGHTS = 8;
/** The sun and the sky, which precede the point and spot lights. */
const GLOBAL_LIGHT_COUNT = 2;
const LIGHT_KINDS = { directional: 0, hemisphere: 1, local: 2 };

/** The field offsets of `SceneLights`, in words. The light count is at offset 0. */
const AMBIENT_OFFSET = 4;
const LIGHTS_OFFSET = 8;

/** The field offsets and size of `SceneLight`, in words. The kind is at offset 0. */
const POSITION_OFFSET = 4;
const RANGE_OFFSET = 7;
const DIRECTION_OFFSET = 8;
const COLOR_OFFSET = 12;
const CONE_OFFSET = 16;
const LIGHT_WORDS = 20;

/**
 * The value for a `SceneLights` uniform: the sun, the sky, and the six point and spot lights that
 * are brightest at the camera.
 */
export const sceneLights: SceneSystem = { install: installSceneLights };

function installSceneLights(stage: Stage): ReturnType<SceneSystem["install"]> {
  const { root } = stage.settings;
  const floats = new Float32Array(LIGHTS_OFFSET + MAX_LIGHTS * LIGHT_WORDS);
  const buffer = stage.resources.buffer(GPUBufferUsage.UNIFORM, floats);
  const lights = new Set<PointLight>();
  const observer: TreeObserver = {
    entered: (node) => node instanceof PointLight && lights.add(node),
    changed() {},
    left: (node) => lights.delete(node as PointLight),
  };
  root.watch(observer);
  return {
    provides: buffer,
    update() {
      packLights(floats, stage, selectBrightest(lights, stage.frame.position));
      stage.device.queue.writeBuffer(buffer, 0, floats);
    },
    dispose: () => root.unwatch(observer),
  };
}

function selectBrightest(lights: Iterable<PointLight>, cameraPosition: Vec3): PointLight[] {
  const getBrightness = ({ intensity, worldMatrix }: PointLight): number => {
    const distance = Math.hypot(...subtractVectors(getColumn(worldMatrix, 3), cameraPosition));
    return intensity / (1 + distance ** 2);
  };
  const activeLights = [...lights].filter(isLightActive);
  activeLights.sort((a, b) => getBrightness(b) - getBrightness(a));
  return activeLights.slice(0, MAX_LIGHTS - GLOBAL_LIGHT_COUNT);
}

function packLights(
  floats: Float32Array,
  { settings, frame }: Stage,
  lights: readonly PointLight[],
): void {
  const { sun, ambient } = settings;
  const words = new Uint32Array(floats.buffer);
  const writeLightHeader = (index: number, kind: number, direction: Vec3): number => {
    const offset = LIGHTS_OFFSET + index * LIGHT_WORDS;
    words[offset] = kind;
    floats.set(direction, offset + DIRECTION_OFFSET);
    return offset;
  };
  words[0] = GLOBAL_LIGHT_COUNT + lights.length;
  // The ground color is the ambient term, and a hemisphere light adds sky minus ground from above.
  const ground = toLinear(ambient.ground);
  floats.set(ground, AMBIENT_OFFSET);
  const sunOffset = writeLightHeader(0, LIGHT_KINDS.directional, frame.sunDirection);
  writeColor(floats, sunOffset + COLOR_OFFSET, sun.color, sun.intensity);
  const skyOffset = writeLightHeader(1, LIGHT_KINDS.hemisphere, [0, 1, 0]);
  floats.set(subtractVectors(toLinear(ambient.sky), ground), skyOffset + COLOR_OFFSET);
  for (const [index, light] of lights.entries()) {
    const offset = writeLightHeader(
      GLOBAL_LIGHT_COUNT + index,
      LIGHT_KINDS.local,
      normalizeVector(getColumn(light.worldMatrix, 2)),
    );
    floats.set(getColumn(light.worldMatrix, 3), offset + POSITION_OFFSET);
    floats[offset + RANGE_OFFSET] = getClampedRange(light);
    floats.set(getConeAttenuation(light), offset + CONE_OFFSET);
    writeColor(floats, offset + COLOR_OFFSET, light.color, light.intensity);
  }
}
