/** Messages about shader stages, and their inputs and outputs. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Span } from "../../../diagnostics/source.ts";
import { formatNameList, suggestName } from "../../../diagnostics/suggest.ts";
import type { Type } from "../../types.ts";
import type { StageRestriction } from "../stages.ts";
import { quoteSpan, quoteType } from "./formatting.ts";

export const unsupportedInStage = (
  stage: string,
  { subject, allowed, callee }: StageRestriction,
): DiagnosticMessage => ({
  message: `a ${stage} shader cannot use ${subject}${callee ? `, which \`${callee}\` does` : ""}`,
  hint: subject.startsWith("`textureSample")
    ? `specify the mip level: call \`textureSample${subject.includes("Compare") ? "Compare" : ""}Level\``
    : `use it only in a ${allowed.join(" or ")} shader`,
});

export const multipleStages = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is already an entry point`,
  hint: "write one function for each stage",
});

export const notAnEntryPoint = (name: string, attribute: string): DiagnosticMessage => ({
  message: `\`${name}\` is not an entry point, so \`@${attribute}\` is not allowed here`,
  hint: "remove it, or put `@vertex`, `@fragment` or `@compute` before `fn`",
});

export const missingPosition = (name: string): DiagnosticMessage => ({
  message: `the vertex shader \`${name}\` does not return a position`,
  hint: "return `@builtin(position) vec4f`, alone or as a member of a struct",
});

export const missingWorkgroupSize = (name: string): DiagnosticMessage => ({
  message: `the compute shader \`${name}\` has no workgroup size`,
  hint: "add `@workgroup_size(64)` after `@compute`",
});

export const misplacedWorkgroupSize: DiagnosticMessage = {
  message: "only a compute shader has a workgroup size",
  hint: "remove it, or add `@compute`",
};

export const invalidWorkgroupSize: DiagnosticMessage = {
  message: "workgroup sizes must be positive integers of one type, whose product fits in a `u32`",
  hint: "write it like `@workgroup_size(8, 8)`",
};

export const misplacedSubgroupSize: DiagnosticMessage = {
  message: "only a compute shader can have `@subgroup_size`",
  hint: "remove it, or add `@compute`",
};

export const invalidSubgroupSize: DiagnosticMessage = {
  message: "a subgroup size must be an integer power of two",
  hint: "write it like `@subgroup_size(32)`",
};

export const invalidClipDistances = (type: Type, limit: number): DiagnosticMessage => ({
  message: `\`@builtin(clip_distances)\` is an array of at most ${limit} \`f32\`s, not ${quoteType(type)}`,
  hint: "declare one element for each clip plane, as in `array<f32, 2>`",
});

export const invalidDepthMode = (name: string, modes: readonly string[]): DiagnosticMessage => ({
  message: `\`${name}\` is not a depth mode`,
  hint: `write ${formatNameList(modes)}`,
});

export const invalidBlendSources: DiagnosticMessage = {
  message: "a struct with `@blend_src` must have exactly two outputs, both at location 0",
  hint: "mark one `@location(0) @blend_src(0)`, and the other `@location(0) @blend_src(1)`",
};

export const blendSourceTypeMismatch = (expected: Type, actual: Type): DiagnosticMessage => ({
  message: `both blend sources must have one type, but they are ${quoteType(expected)} and ${quoteType(actual)}`,
  hint: `declare both as ${quoteType(expected)}`,
});

export const unknownBuiltin = (name: string, names: Iterable<string>): DiagnosticMessage => ({
  message: `there is no builtin value \`${name}\``,
  hint: suggestName(name, names, "use one such as `position`, or a `@location`"),
});

export const builtinTypeMismatch = (
  name: string,
  expected: Type,
  actual: Type,
): DiagnosticMessage => ({
  message: `\`@builtin(${name})\` is ${quoteType(expected)}, not ${quoteType(actual)}`,
  hint: `declare it as ${quoteType(expected)}`,
});

export const locationAndBuiltin: DiagnosticMessage = {
  message: "a builtin value has no location",
  hint: "keep either `@builtin` or `@location`",
};

export const invalidLocationType = (type: Type): DiagnosticMessage => ({
  message: `${quoteType(type)} cannot have a \`@location\``,
  hint: "pass numeric scalars or vectors, each at a separate location",
});

export const invalidInterpolation = (
  argument: string,
  choices: Iterable<string>,
): DiagnosticMessage => ({
  message: `\`@interpolate\` cannot take \`${argument}\` here`,
  hint: `write ${formatNameList(choices)}`,
});

export const interpolateWithoutLocation: DiagnosticMessage = {
  message: "`@interpolate` requires a `@location`",
  hint: "remove it, or add the `@location`",
};

export const invariantWithoutPosition: DiagnosticMessage = {
  message: "`@invariant` applies only to `@builtin(position)`",
  hint: "remove it",
};

export const missingIoAttribute = (
  name: Span,
  type: Type,
  stageInterface: string,
): DiagnosticMessage => ({
  message: `${quoteSpan(name)} is a ${stageInterface}, so it needs a \`@location\` or a \`@builtin\``,
  hint:
    type.kind === "struct"
      ? "structs cannot nest here: move its members into the outer struct"
      : `put ${stageInterface.startsWith("compute") ? "a `@builtin(…)`" : "`@location(0)`, or the next free number,"} before it`,
});

export const duplicateIoAttribute = (
  ioAttribute: string,
  stageInterface: string,
): DiagnosticMessage => ({
  message: `another ${stageInterface} is already at \`${ioAttribute}\``,
  hint: "use each `@location` and `@builtin` only once",
});

export const tooManyIoValues = (
  stageInterface: string,
  valueCount: number,
  limit: number,
): DiagnosticMessage => ({
  message: `this raises the number of ${stageInterface}s to ${valueCount}, and no device supports more than ${limit}`,
  hint: "pass the rest in a buffer or a texture",
});

export const misplacedBuiltin = (
  ioAttribute: string,
  stageInterface: string,
  allowedInterfaces: readonly string[],
): DiagnosticMessage => ({
  message: `\`${ioAttribute}\` cannot be a ${stageInterface}`,
  hint: `use it only as a ${allowedInterfaces.join(" or a ")}`,
});

export const locationInComputeShader: DiagnosticMessage = {
  message: "a compute shader cannot have `@location` inputs or outputs",
  hint: "pass the data in a storage buffer",
};

export const integerNotFlat: DiagnosticMessage = {
  message: "an integer cannot be interpolated",
  hint: "add `@interpolate(flat)`",
};
