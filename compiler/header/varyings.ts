/** Parses `varying` lines after the `:`. */

import type { HeaderCursor, HeaderToken } from "./cursor.ts";
import type { VaryingInfo } from "./header.ts";

export const VARYING_TYPES = ["f32", "vec2f", "vec3f", "vec4f"] as const;

export const INTERPOLATION_TYPES = ["flat", "linear"] as const;

/** The wrapper's own inter-stage variables have the locations below this. */
export const FIRST_VARYING_LOCATION = 7;

/** WebGPU's default `maxInterStageShaderVariables` is 16, and `front_facing` counts as one. */
export const MAX_VARYINGS: number = 16 - 1 - FIRST_VARYING_LOCATION;

/** Parses `vec2f flat`. */
export function parseVaryingDeclaration(cursor: HeaderCursor, span: HeaderToken): VaryingInfo {
  const type = cursor.readKeyword("the type of a varying", VARYING_TYPES);
  const interpolation =
    cursor.peek().text === ""
      ? undefined
      : cursor.readKeyword("the interpolation", INTERPOLATION_TYPES);
  return { name: span.text, type, interpolation, span };
}
