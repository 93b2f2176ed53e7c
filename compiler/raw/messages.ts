/** Diagnostic messages for `kind: raw` and `kind: pass` files. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList } from "../diagnostics/suggest.ts";
import { formatType, type Type } from "../wgsl/types.ts";

export const undeclaredTargets = (targets: readonly string[]): DiagnosticMessage => ({
  code: "shader-header-invalid",
  message: `the project is built for ${formatNameList(targets, "and")}, which this file does not declare`,
  hint: "add it to `targets` once the file works on that target, or remove it from the project's targets",
});

export const computeInputNotAllowed: DiagnosticMessage = {
  code: "shader-header-invalid",
  message: "a compute pass cannot have `input`",
  hint: "remove the line, or make this a fragment pass",
};

const RESERVED_GROUPS = new Map([
  [0, "reserved for the frame, and is already declared as `frame` and `models`"],
  [2, "reserved for the inputs that a fragment pass lists in `//! input:`"],
]);

export const unsupportedGroup = (name: string, group: number): DiagnosticMessage => ({
  code: "shader-forbidden",
  message: `\`${name}\` is in group ${group}, which is ${RESERVED_GROUPS.get(group) ?? "not bound"}`,
  hint: "declare your resources in `@group(1)`",
});

export const unsupportedResourceType = (name: string, type: Type): DiagnosticMessage => ({
  code: "shader-forbidden",
  message: `\`${name}\` is a \`${formatType(type)}\`, which raw materials and custom passes cannot bind`,
  hint: "use buffers, `texture_2d<f32>` and `sampler`, or write a program",
});

export const undeclaredInput = (name: string, input: string): DiagnosticMessage => ({
  message: `\`${name}\` is available only in a fragment pass that declares the \`${input}\` input`,
  hint: `add \`${input}\` to its \`//! input:\` line`,
});

export const unknownLocation = (location: number): DiagnosticMessage => ({
  message: `a mesh has no attribute at \`@location(${location})\``,
  hint: "the locations are 0 (position), 1 (normal), 2 (tangent), 3 (uv), 6 (color) and 7 (the index in `models`)",
});

export const missingPassEntryPoint: DiagnosticMessage = {
  message: "a pass needs a `@fragment` or a `@compute` entry point",
  hint: "add one, such as `@fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f`",
};

export const kindWithoutMaterials = (shader: string, kind: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `the shader \`${shader}\` is of \`kind: ${kind}\`, which has no materials`,
  hint: `import it, and pass it to \`${kind === "pass" ? "customPass" : "program"}()\``,
});

export const depthOutputNotAllowed: DiagnosticMessage = {
  message: "a pass cannot write `frag_depth`: it has no depth attachment",
  hint: "remove the `frag_depth` output",
};

export const filteringSamplerOnDepth: DiagnosticMessage = {
  message: "`scene_sampler` is a filtering sampler, and WebGPU cannot filter depth textures",
  hint: "read a texel with `textureLoad(scene_depth, vec2u(position.xy), 0)`, or declare a separate sampler",
};
