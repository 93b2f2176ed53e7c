/** Messages about directives, and about WGSL features that only some browsers support. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../../../diagnostics/suggest.ts";
import { type ExtensionName, formatDirective } from "../../extensions.ts";

/** How to do without each extension. */
const ALTERNATIVES: Readonly<Partial<Record<ExtensionName, string>>> = {
  atomic_vec2u_min_max: "use `atomicMin` or `atomicMax` on 32 bits",
  buffer_view: "declare the buffer's store type",
  clip_distances: "pass the distance to the fragment stage and `discard` where it is negative",
  dual_source_blending: "blend with one output",
  fragment_depth: "write `@builtin(frag_depth)`",
  immediate_address_space: "use a `var<uniform>`",
  linear_indexing: "compute it from `workgroup_id`, `num_workgroups` and `local_invocation_index`",
  primitive_index: "pass the index from the vertex stage with `@interpolate(flat)`",
  subgroups: "share values through a `var<workgroup>` and `workgroupBarrier()`",
};

/** `canEnable` is whether the file with the error may have the directive. */
export function formatExtensionHint(
  extension: ExtensionName,
  alternative: string | undefined,
  canEnable = false,
): string {
  const file = canEnable ? "this file" : "a `*.module.wgsl` file";
  const optIn = `put \`${formatDirective(extension)}\` at the top of ${file}`;
  if (alternative === undefined) return optIn;
  return canEnable ? `${optIn}, or ${alternative}` : `${alternative}, or ${optIn}`;
}

export const extensionNotEnabled = (
  subject: string,
  extension: ExtensionName,
  canEnable: boolean | undefined,
): DiagnosticMessage => ({
  message: `${subject} needs \`${extension}\`, which not every browser supports`,
  hint: formatExtensionHint(extension, ALTERNATIVES[extension], canEnable),
});

export const f16NotEnabled: DiagnosticMessage = {
  message: "`f16` is not enabled",
  hint: "use `f32`, or put `enable f16;` at the top of a full module",
};

export const unknownExtension = (name: string, names: Iterable<string>): DiagnosticMessage => ({
  message: `WGSL has no extension \`${name}\``,
  hint: suggestName(name, names, "remove it, and write the code without the extension"),
});

export const unsupportedExtension = (name: string): DiagnosticMessage => ({
  message: `not every browser supports \`${name}\`, so this file cannot use it`,
  hint: "remove it, or move the code to a `*.module.wgsl` file",
});

export const wrongDirective = (keyword: string, name: string): DiagnosticMessage => ({
  message: `\`${keyword}\` does not apply to \`${name}\``,
  hint: `write \`${formatDirective(name)}\``,
});

export const unknownSeverity = (
  name: string,
  severities: readonly string[],
): DiagnosticMessage => ({
  message: `\`${name}\` is not a severity`,
  hint: suggestName(name, severities, `write ${formatNameList(severities)}`),
});

export const unknownRule = (name: string, rules: readonly string[]): DiagnosticMessage => ({
  code: "shader-compile-warning",
  message: `there is no diagnostic rule \`${name}\``,
  hint: suggestName(name, rules, `write \`${rules[0]}\`, or remove the filter`),
});

export const duplicateRule = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` already has a severity here`,
  hint: "keep one of the two filters",
});
