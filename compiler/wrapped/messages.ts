/** Diagnostics for mismatches between a shader's code and its header. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../diagnostics/suggest.ts";
import type { ShaderKind } from "../header/header.ts";

const code = "shader-model-mismatch";

export const missingMainEntry = (kind: ShaderKind, signature: string): DiagnosticMessage => ({
  code,
  message: `the shader has no \`${signature.replace(/\(.*/, "")}\``,
  hint: `every ${kind} shader needs \`${signature}\``,
});

export const screenWithoutKind: DiagnosticMessage = {
  code,
  message: "`fn screen` is the entry of a screen effect, and this is a surface shader",
  hint: "add `//! kind: post` to the header",
};

export const entryOfOtherKind = (name: string, kind: ShaderKind): DiagnosticMessage => ({
  code,
  message: `\`fn ${name}\` is an entry of surface shaders, and this is a \`kind: ${kind}\` file`,
  hint: "remove the function, or rename it if it is a helper of your own",
});

export const missingEntryForSetting = (line: string, signature: string): DiagnosticMessage => ({
  code,
  message: `\`${line}\` needs \`${signature.replace(/\(.*/, "")}\``,
  hint: `add \`${signature}\`, or remove the line`,
});

export const missingSettingForEntry = (name: string, line: string): DiagnosticMessage => ({
  code,
  message: `\`fn ${name}\` needs a header line such as \`//! ${line}\``,
  hint: "add the line, or rename the function if it is a helper of your own",
});

export const signatureMismatch = (name: string, signature: string): DiagnosticMessage => ({
  message: `\`${name}\` is an entry name, and this function does not have its signature`,
  hint: `write \`${signature}\`${name === "surface" || name === "screen" ? "" : ", or rename your function"}`,
});

export const interfaceRedefined = (name: string, struct: string): DiagnosticMessage => ({
  message: `\`${name}\` needs the built-in \`${struct}\`, but this shader defines its own`,
  hint: `remove or rename your \`struct ${struct}\``,
});

export const emptyExternal = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is empty, since the header declares nothing for it`,
  hint: `add a header line such as \`//! ${name.replace(/s$/, "")} gain: f32 = 1\`; code reads \`params.name\`, \`instance.name\`, \`globals.name\` and \`tex_name(uv)\``,
});

export const unqualifiedName = (name: string, accessExpression: string): DiagnosticMessage => ({
  message: `\`${name}\` is declared in the header, and is not a name by itself`,
  hint: `did you mean \`${accessExpression}\`?`,
});

export const unknownAccessor = (name: string, accessors: readonly string[]): DiagnosticMessage => ({
  message: `\`${name}\` reads no texture of the header`,
  hint: suggestName(
    name,
    accessors,
    accessors.length > 0
      ? `use ${formatNameList(accessors.filter((other) => other.split("_").length === 2))}, or declare another texture`
      : `add a header line such as \`//! texture ${name.split("_")[1] || "albedo"}: color = "white"\``,
  ),
});

export const accessorUnavailable = (
  name: string,
  slot: string,
  slotKind: string,
): DiagnosticMessage => ({
  message: `\`${name}\` does not exist, since only ${slotKind} slots have that accessor`,
  hint: `declare \`${slot}\` as ${slotKind}, or read it with \`tex_${slot}\` or \`tex_${slot}_lod\``,
});

/** How to obtain a value of each output struct, by its name. */
export const DEFAULT_VALUE_HINTS: ReadonlyMap<string | undefined, string> = new Map([
  [
    "SurfaceOutput",
    "start with `var s = surface_default();`, set members such as `s.baseColor`, and use `s`",
  ],
  [
    "VertexOutput",
    "start with `var v = vertex_default(in);`, set members such as `v.offset`, and use `v`",
  ],
]);

export function formatUniformityHint(name: string): string {
  if (name === "surface_base")
    return "call it before the branch, and choose between the results with `select` or `mix`";
  return name.startsWith("tex_")
    ? `call it before the branch, or use \`${name}_lod\` or \`${name}_grad\`, which work anywhere`
    : "call it before the branch; to sample a texture here, use its `_lod` or `_grad` accessor";
}
