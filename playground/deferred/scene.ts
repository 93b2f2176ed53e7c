/** The demo scene: one object per render path, and an orbiting camera. */

import type { AnyMaterial, FrameValues } from "shaderkiln/runtime";
import { box, type Geometry, ground, sphere, torus } from "shaderkiln/scene";
import { type Mat4, mat4, vec3 } from "wgpu-matrix";
import dissolve from "../../fixtures/materials/dissolve.material.json";
import ember from "./shaders/ember.shader.wgsl";
import glass from "./shaders/glass.shader.wgsl";
import inlay from "./shaders/inlay.shader.wgsl";
import poster from "./shaders/poster.shader.wgsl";

export interface SceneObject {
  readonly material: AnyMaterial;
  readonly geometry: Geometry;
  readonly matrix: Mat4;
}

const SPHERE = sphere({ radius: 0.7, segments: 28 });
const TORUS = torus({ radius: 0.55, tube: 0.22, segments: 32 });
const PANE = box({ width: 1.3, height: 1.5, depth: 0.08 });

const SUN_DIRECTION = vec3.normalize([-0.5, 0.6, 0.65]);
const UP = [0, 1, 0];
const CAMERA_TARGET = [0, 0.35, 0];

function createObject(
  material: AnyMaterial,
  geometry: Geometry,
  position: number[],
  yaw = 0,
  pitch = 0,
): SceneObject {
  return {
    material,
    geometry,
    matrix: mat4.rotateX(mat4.rotateY(mat4.translation(position), yaw), pitch),
  };
}

const gold = inlay.material({ field: "#f2b45a", tiles: [8, 4], metal: 1, line: "#40200c" });

export const SCENE_OBJECTS: readonly SceneObject[] = [
  createObject(inlay.material(), ground({ width: 40, depth: 40 }), [0, 0, 0]),
  createObject(ember.material(), SPHERE, [0.1, 0.7, 0.8]),
  createObject(gold, SPHERE, [1.4, 0.7, -0.5]),
  createObject(dissolve, SPHERE, [-1.5, 0.7, -0.3]),
  createObject(poster.material(), TORUS, [-2.9, 0.77, 0.5], 0.6, Math.PI / 2),
  // These two panes intersect, so no draw order would blend them correctly.
  createObject(glass.material({ tint: "#30d0ff" }), PANE, [2.8, 0.76, 0.7], 0.4),
  createObject(glass.material({ tint: "#ff4090" }), PANE, [2.8, 0.76, 0.7], -1.1),
];

export const SUN_VIEW_PROJECTION: Mat4 = mat4.multiply(
  mat4.ortho(-4.5, 4.5, -4.5, 4.5, 0, 30),
  mat4.lookAt(vec3.scale(SUN_DIRECTION, 8), [0, 0, 0], UP),
);

/** `aspect` is the canvas's CSS aspect ratio, which can differ from that of `resolution`. */
export function computeFrameValues(
  time: number,
  resolution: readonly [number, number],
  aspect: number,
): FrameValues {
  const [angle, distance] = [0.3 * Math.sin(time * 0.15), Math.max(7.5, 14 / aspect)];
  const position = vec3.scale([Math.sin(angle), 0.27, Math.cos(angle)], distance);
  const projection = mat4.perspective(0.6, aspect, 0.5, 100);
  return {
    viewProjection: mat4.multiply(projection, mat4.lookAt(position, CAMERA_TARGET, UP)),
    position,
    forward: vec3.normalize(vec3.subtract(CAMERA_TARGET, position)),
    sunDirection: SUN_DIRECTION,
    sunColor: [1.25, 0.95, 0.7],
    sky: [0.16, 0.2, 0.38],
    ground: [0.1, 0.07, 0.09],
    time,
    resolution,
  };
}
