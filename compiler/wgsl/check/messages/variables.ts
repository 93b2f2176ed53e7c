/** Messages about value, variable and resource declarations. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import type { Expression, VariableDeclaration } from "../../ast.ts";
import type { AddressSpace, Type } from "../../types.ts";
import { getConversionHint, quoteSpan, quoteType } from "./formatting.ts";

export function initializerTypeMismatch(
  { name, initializer }: VariableDeclaration,
  type: Type,
): DiagnosticMessage {
  const value = initializer as Expression;
  return {
    message: `\`${name.text}\` is declared as ${quoteType(type)}, but ${quoteSpan(value)} is ${quoteType(value.type)}`,
    hint: getConversionHint(value, type),
  };
}

export const missingTypeOrInitializer = ({ name }: VariableDeclaration): DiagnosticMessage => ({
  message: `\`${name.text}\` needs a type or an initializer`,
  hint: `write \`${name.text}: f32\` or \`${name.text} = 0.0\``,
});

export const invalidOverrideType = (type: Type): DiagnosticMessage => ({
  message: `an \`override\` cannot be of type ${quoteType(type)}`,
  hint: "declare one `override` for each number or boolean",
});

export const invalidLetType = (type: Type): DiagnosticMessage => ({
  message: `a \`let\` cannot have the type ${quoteType(type)} in every browser`,
  hint: "use the texture or sampler variable directly, or pass it to a function",
});

export const localsTooLarge = (name: string, bytes: number, limit: number): DiagnosticMessage => ({
  message: `\`${name}\` raises the total size of this function's \`var\`s to ${bytes} bytes, and Safari rejects more than ${limit}`,
  hint: "use shorter arrays, or `let` and `const` for what does not change",
});

export const privateMemoryTooLarge = (
  entryPoint: string,
  bytes: number,
  limit: number,
): DiagnosticMessage => ({
  message: `\`${entryPoint}\` uses ${bytes} bytes of \`var<private>\`, and Safari rejects more than ${limit}`,
  hint: "use shorter arrays, `const` for what does not change, or a storage buffer",
});

export const initializerNotAllowed = (space: AddressSpace): DiagnosticMessage => ({
  message: `${space === "handle" ? "a texture or sampler" : `a \`var<${space}>\``} cannot have an initializer`,
  hint: "remove the `=` and the value",
});

export const missingAddressSpace = ({ name }: VariableDeclaration): DiagnosticMessage => ({
  message: `\`${name.text}\` is at module scope, so it needs an address space`,
  hint: `write \`const ${name.text}\` if it never changes, or else \`var<private> ${name.text}\``,
});

export const invalidAddressSpace = (
  space: AddressSpace,
  scope: VariableDeclaration["scope"],
): DiagnosticMessage => ({
  message: `a \`var<${space}>\` cannot be declared ${scope === "module" ? "outside" : "inside"} a function`,
  hint:
    scope === "module" ? "write `var<private>`" : "write a plain `var`, or move it to module scope",
});

export const extraTemplateArgument: DiagnosticMessage = {
  message: "`var` takes at most an address space and an access mode",
  hint: "write it like `var<storage, read_write>`",
};

export const notAResource = (space: AddressSpace): DiagnosticMessage => ({
  message: `a \`var<${space}>\` is not a resource, so it has no binding`,
  hint: "remove `@group` and `@binding`, or write `var<uniform>` or `var<storage>`",
});

export const missingBindingPoint = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` needs both a \`@group\` and a \`@binding\``,
  hint: "put them before `var`, as in `@group(0) @binding(0)`",
});

export const bindingConflict = (
  first: VariableDeclaration,
  second: VariableDeclaration,
  entryPoint: string,
): DiagnosticMessage => ({
  message: `\`${second.name.text}\` has the group and binding of \`${first.name.text}\`, and \`${entryPoint}\` uses both`,
  hint: "change the `@binding` of one of them",
});

export const idTooLarge = (id: number, limit: number): DiagnosticMessage => ({
  message: `\`@id(${id})\` is too large`,
  hint: `use ${limit} at most`,
});

export const duplicateId = (id: number, previousName: string): DiagnosticMessage => ({
  message: `\`@id(${id})\` is already used by \`${previousName}\``,
  hint: "use a unique `@id` for each `override`",
});

export const multipleImmediates = (
  first: VariableDeclaration,
  second: VariableDeclaration,
  entryPoint: string,
): DiagnosticMessage => ({
  message: `\`${entryPoint}\` uses both \`${first.name.text}\` and \`${second.name.text}\`, but an entry point can use only one \`var<immediate>\``,
  hint: "make them members of one struct",
});
