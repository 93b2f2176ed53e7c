/** Diagnostics for `VertexOutput`, varyings, `post_lighting()` and the optional outputs. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";

const VERTEX_SIGNATURE = "`fn vertex(in: VertexInput) -> VertexOutput`";

export const zeroBounds: DiagnosticMessage = {
  code: "shader-header-invalid",
  message: "`bounds` must be above 0 unless `vertex()` returns a `VertexOutput`, got 0",
  hint: `specify the maximum distance that \`vertex()\` moves a vertex, in meters, or write ${VERTEX_SIGNATURE}`,
};

export const varyingWithoutOutput = (name: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `the varying \`${name}\` needs a \`vertex()\` that returns a \`VertexOutput\``,
  hint: `write ${VERTEX_SIGNATURE}, start it with \`var v = vertex_default(in);\` and set \`v.${name}\`; \`//! bounds: 0\` is enough if no vertex moves`,
});

export const varyingNameConflict = (name: string, struct: string): DiagnosticMessage => ({
  code: "shader-header-invalid",
  message: `a varying cannot be called \`${name}\`, because \`${struct}\` has a member of that name`,
  hint: "rename the varying",
});

export const tooManyVaryings = (
  count: number,
  maxCount: number,
  readsUv1: boolean,
): DiagnosticMessage => ({
  code: "shader-header-invalid",
  message: `a shader${readsUv1 ? " that reads `uv1` in a pixel" : ""} can have at most ${maxCount} varyings, got ${count}: WebGPU's default limit is 16 inter-stage variables, and the wrapper uses the rest`,
  hint: "pack several values into one `vec4f` varying",
});

export const memberNeedsModel = (
  name: string,
  model: string,
  requiredModel: string,
): DiagnosticMessage => ({
  code: "shader-code-ignored",
  message: `\`${name}\` has no effect with \`model: ${model}\``,
  hint: `use \`model: ${requiredModel}\`, or remove the assignment`,
});

export const baseColorWhenAdditive: DiagnosticMessage = {
  code: "shader-code-ignored",
  message: "`baseColor` has no effect with `model: unlit` and `blend: add`, so nothing is drawn",
  hint: "assign the color to `emission`",
};

export const offsetWithZeroBounds: DiagnosticMessage = {
  code: "shader-code-ignored",
  message: "`offset` has no effect, because its length is clamped to `bounds`, which is 0",
  hint: "set `bounds` to the maximum distance that a vertex moves, in meters",
};

export const postLightingNotEnabled: DiagnosticMessage = {
  code: "shader-code-ignored",
  message: "`fn post_lighting` is never called",
  hint: "add `//! postLighting: on` to the header, or remove the function",
};
