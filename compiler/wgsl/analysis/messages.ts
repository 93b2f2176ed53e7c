/** Diagnostic messages of the alias, buffer size, uniformity and portability analyses. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import { formatExtensionHint } from "../check/messages/portability.ts";

export const ALIASING = {
  aliasedPointers: (callee: string, variable: string): DiagnosticMessage => ({
    message: `\`${callee}\` gets two pointers into \`${variable}\`, and writes through one of them`,
    hint: `copy \`${variable}\` into another \`var\`, and pass a pointer to the copy`,
  }),
  aliasedGlobal: (callee: string, variable: string): DiagnosticMessage => ({
    message: `\`${callee}\` accesses \`${variable}\` both by name and through this pointer, and writes to it`,
    hint: `use only the pointer inside \`${callee}\`, or pass a pointer to a copy`,
  }),
};

const SUBGROUP_DIRECTIVES =
  "`requires subgroup_uniformity;` accepts a value that is uniform in each subgroup, and `diagnostic(off, subgroup_uniformity);` any value";

/** Keyed by `UniformityRequirement.rule`. `cause` quotes the non-uniform condition and its line. */
export const UNIFORMITY = {
  derivative: (callee: string, cause: string): DiagnosticMessage => ({
    message: `\`${callee}\` must be called in uniform control flow, but whether it runs depends on ${cause}, which can differ from pixel to pixel`,
    hint: callee.startsWith("textureSample")
      ? `call it before the branch, or use ${callee.endsWith("Compare") ? "`textureSampleCompareLevel`" : "`textureSampleLevel` or `textureSampleGrad`"}`
      : "call it before the branch, and keep the result in a `let`",
  }),
  barrier: (callee: string, cause: string): DiagnosticMessage => ({
    message: `the whole workgroup must reach \`${callee}\`, but whether it runs depends on ${cause}, which can differ between invocations`,
    hint: "move the call out of the branch, or branch on a uniform value, such as `workgroup_id` or a uniform buffer",
  }),
  pointer: (callee: string): DiagnosticMessage => ({
    message: `\`${callee}\` needs the same pointer in the whole workgroup, but this one can differ between invocations`,
    hint: "index with a uniform value, such as a constant or `workgroup_id`",
  }),
  subgroup: (callee: string, cause: string): DiagnosticMessage => ({
    message: `the whole subgroup must reach \`${callee}\`, but whether it runs depends on ${cause}, which can differ between invocations`,
    hint: `call it before the branch; ${SUBGROUP_DIRECTIVES}`,
  }),
  lane: (callee: string): DiagnosticMessage => ({
    message: `the second argument of \`${callee}\` must be the same in the whole subgroup, but this one can differ between invocations`,
    hint: `call \`subgroupShuffle\`, which takes any invocation ID; ${SUBGROUP_DIRECTIVES}`,
  }),
};

export const bufferTooSmall = (
  callee: string,
  size: number,
  requiredSize: number,
): DiagnosticMessage => ({
  message: `\`${callee}\` views ${requiredSize} bytes of this buffer, which has only ${size}`,
  hint: `declare it as \`buffer<${requiredSize}>\`, or reduce the offset or the size of the view`,
});

export const PORTABILITY = {
  unsupportedPointerParameter: (name: string, space: string): DiagnosticMessage => ({
    message: `\`${name}\` points to the \`${space}\` address space, which Firefox does not support for parameters`,
    hint: formatExtensionHint(
      "unrestricted_pointer_parameters",
      "access the variable directly inside the function and pass an index or a value",
    ),
  }),
  unsupportedStatementFilter: (): DiagnosticMessage => ({
    message: "Firefox rejects `@diagnostic` on a statement or a block",
    hint: "move it before the function's `fn`",
  }),
};
