/** Generates random, well-typed WGSL expressions that are typical of surface shaders. */

import type { Random } from "../support/random.ts";

export type ValueType = "f32" | "vec2f" | "vec3f";

/** The identifiers and templates that an expression can use. `{type}` marks an operand. */
export interface ExpressionScope {
  readonly names: Record<ValueType, string[]>;
  readonly templates: Record<ValueType, string[]>;
  /** Identifiers that no expression references yet. They are selected first. */
  readonly unread: Record<ValueType, string[]>;
}

const TEMPLATES: Record<ValueType, readonly string[]> = {
  f32: [
    "{f32} * {f32}",
    "({f32} + {f32})",
    "(1.0 - {f32})",
    "sin({f32} * {number})",
    "fract({f32})",
    "saturate({f32})",
    "abs({f32} - 0.5)",
    "max({f32}, {f32})",
    "smoothstep(0.2, 0.8, {f32})",
    "mix({f32}, {f32}, {fraction})",
    "length({vec2f} - 0.5)",
    "dot({vec3f}, {vec3f})",
    "select({f32}, {f32}, {f32} > {fraction})",
    "luminance({vec3f})",
    "hash21(floor({vec2f} * {number}))",
    "noise2({vec2f} * {number})",
    "noise3({vec3f} * {number})",
    "fbm2({vec2f} * {number}, 3)",
  ],
  vec2f: [
    "{vec2f} * {f32}",
    "({vec2f} + {vec2f})",
    "vec2f({f32}, {f32})",
    "fract({vec2f} * {number})",
    "rotate2({vec2f}, {f32})",
  ],
  vec3f: [
    "{vec3f} * {f32}",
    "{vec3f} * {vec3f}",
    "({vec3f} + {vec3f})",
    "mix({vec3f}, {vec3f}, {f32})",
    "vec3f({vec2f}, {f32})",
    "abs(cos({vec3f} * {number}))",
  ],
};

export function createScope(names: Partial<ExpressionScope["names"]>): ExpressionScope {
  return {
    names: { f32: [], vec2f: [], vec3f: [], ...structuredClone(names) },
    templates: { f32: [], vec2f: [], vec3f: [] },
    unread: { f32: [], vec2f: [], vec3f: [] },
  };
}

/** Consumes each of `scope.templates` once, so that no helper function is dead code. */
export function generateExpression(
  type: ValueType,
  depth: number,
  scope: ExpressionScope,
  random: Random,
): string {
  if (depth === 0) return generateLeaf(type, scope, random);
  const template = scope.templates[type].pop() ?? random.pickItem(TEMPLATES[type]);
  return template.replace(/\{(\w+)\}/g, (_, placeholder: string) => {
    if (placeholder === "number") return random.nextNumber(1, 9).toFixed(1);
    if (placeholder === "fraction") return random.nextNumber(0.1, 0.9).toFixed(2);
    return generateExpression(
      placeholder as ValueType,
      random.nextInteger(0, depth - 1),
      scope,
      random,
    );
  });
}

function generateLeaf(type: ValueType, scope: ExpressionScope, random: Random): string {
  const names = scope.names[type];
  if (names.length === 0)
    return type === "f32" ? "0.5" : `${type}(${generateLeaf("f32", scope, random)})`;
  return scope.unread[type].pop() ?? random.pickItem(names);
}
