/** Diagnostic messages for plain WGSL modules. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { suggestName } from "../diagnostics/suggest.ts";
import type { ScalarType } from "../wgsl/types.ts";

export const frameOnlyName = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is not defined: the prelude's \`${name}\` needs shaderkiln's renderer`,
  hint: "declare it in this file, or import it",
});

export const duplicatePublicName = (name: string, otherFile: string): DiagnosticMessage => ({
  message: `the module also has a \`${name}\` from ${otherFile}, and the application refers to both by name`,
  hint: `rename one, or import it under an alias, as in \`${name} as ${name}2\``,
});

export const shadowedBuiltin = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` keeps its name in the minified code, where it shadows the built-in \`${name}\` that other code uses`,
  hint: "rename it",
});

export const bindingIndexTooLarge = (group: number, maxGroup: number): DiagnosticMessage => ({
  message: `the \`@group\` index is ${group}, and the limit is ${maxGroup}`,
  hint: "number the groups from 0: most devices have only 4",
});

export const invalidConstantValue = (name: string, text: string): DiagnosticMessage => ({
  message: `the constant \`${name}\` must be a number or a boolean, got \`${text}\``,
  hint: "write a WGSL literal, such as `4`, `0.5`, `8u` or `true`",
});

export const invalidConstantName = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is not a WGSL identifier`,
  hint: "use the name of a `const` in the module",
});

export const unknownConstant = (name: string, names: Iterable<string>): DiagnosticMessage => ({
  message: `the import sets the constant \`${name}\`, which the module neither declares as a \`const\` nor uses without a declaration`,
  hint: suggestName(
    name,
    names,
    `remove it from the import, or declare \`const ${name}\` at module scope. Set an \`override\` in a pipeline's \`constants\``,
  ),
});

export const untypedConstant = (name: string): DiagnosticMessage => ({
  message: `the build sets \`${name}\`, so it needs a scalar type, or a literal as its default`,
  hint: `declare it with a scalar type, as in \`const ${name}: u32\``,
});

/** The values that a constant of each type can be set to. */
const ACCEPTED_VALUES: Readonly<Record<ScalarType["name"], string>> = {
  "abstract-int": "an integer with no suffix",
  "abstract-float": "a number with no suffix",
  bool: "`true` or `false`",
  i32: "an integer in the range of `i32`",
  u32: "an integer in the range of `u32`",
  f32: "a number in the range of `f32`",
  f16: "a number in the range of `f16`",
};

export const constantTypeMismatch = (
  name: string,
  text: string,
  type: ScalarType,
): DiagnosticMessage => ({
  message: `the build sets \`${name}\` to \`${text}\`, but it takes ${ACCEPTED_VALUES[type.name]}`,
  hint: "set it to such a value, with no suffix of another type, or change its declaration",
});

export const withConstants = (
  diagnostic: DiagnosticMessage,
  assignments: readonly string[],
): DiagnosticMessage => ({
  ...diagnostic,
  message: `${diagnostic.message} (with ${assignments.join(", ")})`,
});
