/** Completion after a `.`: struct members and vector swizzles. */

import { isInPrelude, isUserCode } from "../../prelude/prelude.ts";
import type { OptionalMember } from "../../wgsl/check/environment.ts";
import type { Token } from "../../wgsl/syntax/lexer.ts";
import {
  formatType,
  getPointeeType,
  getScalarOrVectorType,
  type StructType,
  type VectorType,
} from "../../wgsl/types.ts";
import {
  type CompletionSource,
  createCompletionSource,
  type SymbolInfo,
} from "../cursor-context.ts";
import { describeHeaderSymbol } from "../header/symbols.ts";
import { describeDeclaration } from "./describe.ts";
import type { ModuleOutline } from "./outline.ts";
import { type CursorScope, checkExpressionTokens } from "./scope.ts";

const OPENING_TOKENS = new Set(["(", "[", "template-start"]);
const CLOSING_TOKENS = new Set([")", "]", "template-end"]);
const SWIZZLES = "x y z w xy xz yz zw xyz r g b a rg rgb".split(" ");

/** `dotIndex` is the index of the `.` in `outline.tokens`. */
export function getMemberCompletions(
  outline: ModuleOutline,
  scope: CursorScope,
  dotIndex: number,
): CompletionSource | undefined {
  const { tokens } = outline;
  const base = checkExpressionTokens(
    tokens.slice(findOperandStart(tokens, dotIndex), dotIndex),
    outline,
    scope,
  )?.type;
  const type = base && getPointeeType(base);
  if (type?.kind === "vector") return getSwizzleCompletions(type);
  return type?.kind === "struct" ? getStructCompletions(type, outline) : undefined;
}

/** Returns the index of the first token of a chain such as `shade(p)[i].color` before `end`. */
function findOperandStart(tokens: readonly Token[], end: number): number {
  let depth = 0;
  for (let index = end - 1; index >= 0; index--) {
    const { kind } = tokens[index] as Token;
    const previousKind = tokens[index - 1]?.kind ?? "";
    if (CLOSING_TOKENS.has(kind)) depth++;
    if (OPENING_TOKENS.has(kind)) depth--;
    const continuesChain =
      kind === "." ||
      previousKind === "." ||
      (OPENING_TOKENS.has(kind) && (previousKind === "name" || CLOSING_TOKENS.has(previousKind)));
    if (depth <= 0 && !continuesChain) return index;
  }
  return 0;
}

function getSwizzleCompletions({ width, element }: VectorType): CompletionSource {
  const componentPatterns = ["xyzw", "rgba"].map((letters) => `[${letters.slice(0, width)}]{1,4}`);
  const swizzlePattern = new RegExp(`^(?:${componentPatterns.join("|")})$`);
  return {
    getLabels: () => SWIZZLES,
    resolveSymbol: (letters) =>
      swizzlePattern.test(letters)
        ? createFieldSymbol(letters, formatType(getScalarOrVectorType(element, letters.length)))
        : undefined,
  };
}

function getStructCompletions(struct: StructType, outline: ModuleOutline): CompletionSource {
  const { members, declaration } = struct;
  const { parsedHeader } = outline.dialect;
  const describeMember = (name: string, index: number): SymbolInfo | undefined => {
    const member = declaration?.members[index];
    if (!member) return undefined;
    if (isUserCode(member) || isInPrelude(member)) return describeDeclaration(member, outline);
    return parsedHeader && describeHeaderSymbol(parsedHeader, name);
  };
  const describeOptionalMember = ({ name, type, doc }: OptionalMember): SymbolInfo => {
    // A varying is described by its header line. A param may share a built-in member's name.
    const isVarying = parsedHeader?.header.varyings.some((varying) => varying.name === name);
    const varying = isVarying && parsedHeader && describeHeaderSymbol(parsedHeader, name);
    return varying || { ...createFieldSymbol(name, formatType(type)), doc };
  };
  return createCompletionSource([
    ...members.map(({ name, type }, index): [string, SymbolInfo] => [
      name,
      describeMember(name, index) ?? createFieldSymbol(name, formatType(type)),
    ]),
    ...(outline.environment.getOptionalMembers?.(struct) ?? []).map(
      (member): [string, SymbolInfo] => [member.name, describeOptionalMember(member)],
    ),
  ]);
}

function createFieldSymbol(name: string, type: string): SymbolInfo {
  return { kind: "field", signature: `${name}: ${type}`, detail: type };
}
