/** Checks struct and alias declarations, and computes struct layouts. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { AliasDeclaration, MemberDeclaration, StructDeclaration } from "../ast.ts";
import { computeStructLayout, getTypeAlignment, getTypeSize, type StructField } from "../layout.ts";
import { getTypeTraits } from "../traits.ts";
import { INVALID } from "../types.ts";
import { checkAttributes, getAttributeNumber } from "./attributes.ts";
import type { CheckerContext } from "./context.ts";
import { MAX_STRUCT_MEMBERS } from "./limits.ts";
import { duplicateIoAttribute } from "./messages/entry-points.ts";
import * as messages from "./messages/types.ts";
import { checkBlendSources, checkIoAttributes, formatLocation } from "./stage-io.ts";
import { checkTypeLimits, resolveType } from "./type-expressions.ts";

export function checkAlias(context: CheckerContext, alias: AliasDeclaration): void {
  alias.type = resolveType(context, alias.annotation);
}

export function checkStruct(context: CheckerContext, struct: StructDeclaration): void {
  const { name, members } = struct;

  const names = new Set<string>();
  const locations = new Set<string>();
  const fields: StructField[] = [];
  for (const member of members) {
    const field = checkMember(context, member, member === members.at(-1));
    const location = field && formatLocation(member.attributes);
    if (names.has(member.name.text)) {
      context.report(member.name, messages.duplicateMember(name.text, member.name.text));
    } else if (location !== undefined && locations.has(location)) {
      context.report(member.name, duplicateIoAttribute(location, "member"));
    } else if (field) fields.push(field);
    names.add(member.name.text);
    if (location !== undefined) locations.add(location);
  }
  if (members.length > MAX_STRUCT_MEMBERS) {
    context.report(name, messages.tooManyMembers(name.text, members.length, MAX_STRUCT_MEMBERS));
  } else if (fields.length === members.length && checkBlendSources(context, members)) {
    struct.type = checkTypeLimits(context, name, computeStructLayout(name.text, fields, struct));
  }
}

function checkMember(
  context: CheckerContext,
  member: MemberDeclaration,
  isLast: boolean,
): StructField | undefined {
  const { attributes, annotation } = member;
  member.type = resolveType(context, annotation);
  if (!checkAttributes(context, attributes, "struct member") || member.type === INVALID) {
    return undefined;
  }
  const field: StructField = {
    name: member.name.text,
    type: member.type,
    alignment: getAttributeNumber(attributes, "align"),
    size: getAttributeNumber(attributes, "size"),
  };
  const error = getFieldError(field, isLast);
  if (error) context.report(member, error);
  return !error && checkIoAttributes(context, attributes, member.type) ? field : undefined;
}

function getFieldError(
  { name, type, alignment, size }: StructField,
  isLast: boolean,
): DiagnosticMessage | undefined {
  const { plain, sizedBy } = getTypeTraits(type);
  if (!plain || (sizedBy !== "constant" && (sizedBy === "override" || type.kind !== "array"))) {
    return messages.invalidMemberType(type);
  }
  if (sizedBy === "runtime" && !isLast) return messages.runtimeArrayNotLast(name);
  if (
    alignment &&
    (!Number.isInteger(Math.log2(alignment)) || alignment < getTypeAlignment(type))
  ) {
    return messages.invalidMemberAlignment(type, alignment, getTypeAlignment(type));
  }
  if (size && sizedBy === "runtime") return messages.sizeOnRuntimeArray(name);
  return size && size < getTypeSize(type)
    ? messages.memberSizeTooSmall(type, size, getTypeSize(type))
    : undefined;
}
