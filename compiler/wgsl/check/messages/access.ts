/** Messages about members, swizzles and indices. */

import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import { formatNameList, suggestName } from "../../../diagnostics/suggest.ts";
import type { Expression } from "../../ast.ts";
import {
  formatType,
  getScalarOrVectorType,
  I32,
  type StructType,
  type Type,
  type VectorType,
} from "../../types.ts";
import {
  formatOperand,
  getConversionHint,
  getExcerpt,
  quoteSpan,
  quoteType,
} from "./formatting.ts";

/** The maximum number of members that a hint lists. */
const MAX_LISTED_MEMBERS = 20;

const SWIZZLE_LETTERS = "xyzwrgbastpq";

function getMemberHint({ members }: StructType, name: string): string {
  const names = members.map((member) => member.name);
  const listed = formatNameList(names.slice(0, MAX_LISTED_MEMBERS), "and");
  const suffix = names.length > MAX_LISTED_MEMBERS ? ", among others" : "";
  return suggestName(
    name,
    names,
    names.length === 0 ? "it has no members" : `it has ${listed}${suffix}`,
  );
}

function getSwizzleHint(base: Expression, type: VectorType, name: string): string {
  if (name === "length") return `write \`length(${getExcerpt(base)})\``;
  const indices = Array.from(name.toLowerCase(), (letter) => SWIZZLE_LETTERS.indexOf(letter) % 4);
  if (indices.length <= 4 && indices.every((index) => index >= 0 && index < type.width)) {
    const swizzle = indices.map((index) => SWIZZLE_LETTERS[index]).join("");
    return `write \`.${swizzle}\`: a swizzle uses either \`xyzw\` or \`rgba\``;
  }
  const [position, color] = [0, 4].map((start) => SWIZZLE_LETTERS.slice(start, start + type.width));
  return `it is a ${quoteType(type)}: use up to four letters of \`${position}\` or of \`${color}\``;
}

function getAccessHint(base: Expression, type: Type, name: string): string {
  switch (type.kind) {
    case "struct":
      return getMemberHint(type, name);
    case "vector":
      return getSwizzleHint(base, type, name);
    case "matrix":
    case "array":
      return `it is of type ${quoteType(type)}: index it, as in \`${formatOperand(base)}[0]\``;
    case "scalar": {
      if (!/^(x{2,4}|r{2,4})$/.test(name)) {
        return `it is a scalar ${quoteType(type)}: remove \`.${name}\``;
      }
      return `write \`${formatType(getScalarOrVectorType(type, name.length))}(${getExcerpt(base)})\``;
    }
    default:
      return `it is of type ${quoteType(type)}: pass it to a builtin function`;
  }
}

export const unknownMember = (base: Expression, type: Type, name: string): DiagnosticMessage => ({
  message: `${quoteSpan(base)} has no \`${name}\``,
  hint: getAccessHint(base, type, name),
});

export const notIndexable = (base: Expression): DiagnosticMessage => ({
  message: `${quoteSpan(base)} is of type ${quoteType(base.type)}, which cannot be indexed`,
  hint: "remove the `[…]`: only an array, a vector or a matrix can be indexed",
});

export const indexNotInteger = (index: Expression): DiagnosticMessage => ({
  message: `an index must be an integer, but ${quoteSpan(index)} is of type ${quoteType(index.type)}`,
  hint: getConversionHint(index, I32),
});

export const outOfBounds = (
  base: Expression,
  index: number,
  length: number,
): DiagnosticMessage => ({
  message: `${quoteSpan(base)} has no index ${index}`,
  hint: `use an index from 0${length === Infinity ? " up" : ` to ${length - 1}`}`,
});
