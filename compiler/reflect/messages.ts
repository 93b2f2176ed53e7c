/** Diagnostic messages for the interface of a program, a raw material or a custom pass. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList } from "../diagnostics/suggest.ts";
import { formatType, type Type } from "../wgsl/types.ts";

const ENTRY_POINT_EXAMPLES = {
  vertex: "@vertex fn place(@location(0) position: vec3f) -> @builtin(position) vec4f",
  fragment: "@fragment fn shade() -> @location(0) vec4f",
};

export const missingEntryPoint = (stage: keyof typeof ENTRY_POINT_EXAMPLES): DiagnosticMessage => ({
  message: `there is no \`@${stage}\` entry point`,
  hint: `add one, such as \`${ENTRY_POINT_EXAMPLES[stage]}\``,
});

export const duplicateEntryPoint = (
  name: string,
  firstName: string,
  stage: string,
): DiagnosticMessage => ({
  message: `\`${name}\` is a second \`@${stage}\` entry point, after \`${firstName}\``,
  hint: "a module defines one pipeline: move this entry point to a separate file, and import the shared code",
});

export const unexpectedEntryPoint = (stage: string, fileKind: string): DiagnosticMessage => ({
  message: `${fileKind} cannot have a \`@${stage}\` entry point`,
  hint: "remove it, or move it to a separate file",
});

export const missingVertexOutput = (
  location: number,
  outputType: Type | undefined,
): DiagnosticMessage => ({
  message: outputType
    ? `the vertex stage outputs \`@location(${location})\` as \`${formatType(outputType)}\``
    : `the vertex stage has no output at \`@location(${location})\``,
  hint: "use the vertex stage's return type as the fragment input, or a subset of its members",
});

export const interpolationMismatch = (location: number): DiagnosticMessage => ({
  message: `the vertex stage uses a different interpolation for \`@location(${location})\``,
  hint: "use the same `@interpolate` in both stages",
});

export const invalidFragmentOutput: DiagnosticMessage = {
  message: "the fragment stage must return one color, as `@location(0) vec4f`",
  hint: "return `vec4f(color, 1)`",
};

export const missingOverrideDefault = (name: string): DiagnosticMessage => ({
  message: `the override \`${name}\` has no default`,
  hint: "add a default value, so that the pipeline can be created without `constants`",
});

export const overrideNameConflict = (name: string): DiagnosticMessage => ({
  message: `the override \`${name}\` shadows the built-in \`${name}\`, which the linked module uses`,
  hint: "rename the override, and its key in `constants`",
});

export const addOverrideContext = (diagnostic: DiagnosticMessage): DiagnosticMessage => ({
  ...diagnostic,
  message: `${diagnostic.message}, with each \`override\` at its default`,
});

export const f16RequiresFeature: DiagnosticMessage = {
  code: "shader-compile-warning",
  message: "`f16` works only on a device that has the feature `shader-f16`",
  hint: "use `f32`, or request the feature in `requestDevice()` and skip this shader where it is unavailable",
};

export const tooManyFragmentInputs = (
  count: number,
  limit: number,
  builtins: readonly string[],
): DiagnosticMessage => ({
  message: `the fragment stage has ${count} inputs, counting ${formatNameList(builtins, "and")}, and WebGPU's default limit is ${limit}`,
  hint: "pack two values into one vector",
});

export const attributeTypeMismatch = (
  location: number,
  attribute: string,
  scalar: string,
): DiagnosticMessage => ({
  message: `\`@location(${location})\` is ${attribute}, whose component type is \`${scalar}\``,
  hint: `declare it as \`${scalar}\`, or as a vector of \`${scalar}\``,
});

export const limitExceeded = (
  quantity: string,
  actual: number,
  limit: number,
): DiagnosticMessage => ({
  message: `${quantity} is ${actual}, and WebGPU's default limits allow at most ${limit}`,
  hint: `reduce it to ${limit} or less`,
});

export const duplicateBinding = (name: string, otherName: string): DiagnosticMessage => ({
  message: `\`${name}\` has the same group and binding as \`${otherName}\``,
  hint: "use a unique `@binding` for each resource",
});

export const externalTextureUnsupported: DiagnosticMessage = {
  message: "a `texture_external` expires after one frame, so it cannot be set as a binding value",
  hint: "copy the video into a `texture_2d<f32>`",
};

export const unsupportedReadWriteFormat = (formats: readonly string[]): DiagnosticMessage => ({
  message: `only ${formatNameList(formats, "and")} textures can be \`read_write\` on every device`,
  hint: "use one of these formats, or read one texture and write another",
});

export const unsupportedStorageFormat = (
  format: string,
  formats: readonly string[],
): DiagnosticMessage => ({
  message: `\`${format}\` is not a storage texture format on every device`,
  hint: `use ${formatNameList(formats)}`,
});
