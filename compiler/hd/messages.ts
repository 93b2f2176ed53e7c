/** Warnings and errors of the HD profile. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";

const formatNames = (names: readonly string[]): string =>
  names.map((name) => `\`${name}\``).join(", ");

export const derivativeUnavailable = (builtin: string, isBaked: boolean): DiagnosticMessage => ({
  code: "render.shader.downgraded",
  message: `\`${builtin}\` reads 0 in the ${isBaked ? "`hit` and `bake` variants" : "`hit` variant"}, where a sample has no neighboring pixels`,
  hint: "use `aa_step`, `in.worldDdx` or `in.worldDdy`, which derive their footprint from the ray hit",
});

export const vertexSeamCracks = (fields: readonly string[]): DiagnosticMessage => ({
  code: "shader-vertex-cracks",
  message: `\`vertex\` depends on ${formatNames(fields)}, so it can open cracks along a mesh's seams`,
  hint: "compute the offset from `objectPos` or `worldPos`, or use the shader only on meshes without hard edges or seams",
});

export const tooManyPipelines = (count: number, limit: number): DiagnosticMessage => ({
  code: "shader-variants-over-cap",
  message: `with this material, the shader requires ${count} pipelines, and the limit is ${limit}`,
  hint: 'use the same `doubleSided` in all of the shader\'s materials, list fewer `meshes`, or set `"castShadows": false`',
});

export const rawUnsupportedInHd: DiagnosticMessage = {
  code: "build.shader-hd-partial",
  message: "an HD host does not draw raw materials",
  hint: "write a surface shader, or use this shader only in views of `shaderkiln/scene`",
};

export const passMissingHdRenderer: DiagnosticMessage = {
  code: "build.shader-hd-partial",
  message: "an HD host rejects a pass whose `renderers` does not include `hd`",
  hint: "add `hd` to `renderers` once the pass works in an HD host",
};

export const tonemapOffIgnored: DiagnosticMessage = {
  code: "build.shader-hd-partial",
  message: "`tonemap: off` is ignored in an HD host's `oit` pass, which uses weighted blending",
  hint: "remove the line, or configure the host to draw this shader sorted, in its `forward` pass",
};
