/** A renderer-independent description of a grid of lit boxes with many shaders. */

import { Random } from "../support/random.ts";
import { createScope, generateExpression } from "./expressions.ts";

type Vector3 = [number, number, number];

export interface Crowd {
  /** For each shader, a WGSL function `look(p, tint, scale)` that returns the base color. */
  readonly colorFunctions: readonly string[];
  readonly materials: readonly { shaderIndex: number; tint: Vector3; scale: number }[];
  /** Boxes whose materials have the same shader share one geometry. */
  readonly boxes: readonly { material: number; position: Vector3 }[];
}

/** Digits that appear in every shader. Replacing them produces code that misses every cache. */
export const SALT = ".98765";

/** At this distance, all boxes are visible with a 50-degree field of view. */
export const CAMERA_DISTANCE = 170;

/** Every box whose index is a multiple of this moves in each frame. */
export const MOVING_STRIDE = 10;

const HELPER_CALL = /\b(luminance|hash21|noise\d|fbm2|rotate2)\(/;

export function generateCrowd(seed: number): Crowd {
  const random = new Random(seed);
  const colorFunctions = Array.from({ length: 200 }, (_, index) =>
    generateColorFunction(index, random),
  );
  const materials = Array.from({ length: 2000 }, (_, index) => ({
    shaderIndex: index % colorFunctions.length,
    tint: [random.next(), random.next(), random.next()] as Vector3,
    scale: random.nextNumber(0.5, 2),
  }));
  const boxes = Array.from({ length: 10_000 }, (_, index) => ({
    material: random.nextInteger(0, materials.length - 1),
    position: [(index % 100) * 1.5 - 75, Math.floor(index / 100) * 1.5 - 75, 0] as Vector3,
  }));
  return { colorFunctions, materials, boxes };
}

/** The function calls only WGSL builtins, so that it is valid in every renderer. */
function generateColorFunction(index: number, random: Random): string {
  const scope = createScope({ f32: ["scale", "p.x"], vec2f: ["p.xy"], vec3f: ["tint", "p"] });
  const generateTerm = (): string => {
    const code = generateExpression("vec3f", 3, scope, random);
    return HELPER_CALL.test(code) ? generateTerm() : code;
  };
  return `fn look(p: vec3f, tint: vec3f, scale: f32) -> vec3f {
  return saturate(tint * 0${SALT} + sin(${generateTerm()} * ${index + 2}.0 + ${generateTerm()}) * 0.2);
}`;
}
