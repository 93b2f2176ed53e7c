/** Checks member access, indexing, address-of and indirection: `a.b`, `a[i]`, `&a` and `*a`. */

import type { ConstValue, Expression, IndexAccess, MemberAccess, UnaryExpression } from "../ast.ts";
import { createZeroValue, getElementValue } from "../constants/values.ts";
import {
  countElements,
  getElementType,
  getPointeeType,
  getPointerType,
  getScalarOrVectorType,
  INVALID,
  isInteger,
  type StructType,
  type Type,
  type VectorType,
} from "../types.ts";
import { concretizeExpression, getLaterStage } from "./coercion.ts";
import { type CheckerContext, replaceHint, reportInvalid } from "./context.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import * as messages from "./messages/access.ts";
import * as memoryMessages from "./messages/memory.ts";

const memberIndices = new WeakMap<StructType, Map<string, readonly number[]>>();

function findMember(struct: StructType, name: string): readonly number[] | undefined {
  let indices = memberIndices.get(struct);
  if (indices === undefined) {
    indices = new Map(struct.members.map((member, index) => [member.name, [index]]));
    memberIndices.set(struct, indices);
  }
  return indices.get(name);
}

/** Caches the component indices of valid swizzles. There are at most 680. */
const swizzleCache = new Map<string, readonly number[]>();

function findSwizzle({ width }: VectorType, letters: string): readonly number[] | undefined {
  let indices = swizzleCache.get(letters);
  if (indices === undefined) {
    if (!/^([xyzw]{1,4}|[rgba]{1,4})$/.test(letters)) return undefined;
    indices = Array.from(letters, (letter) => "xyzwrgba".indexOf(letter) % 4);
    swizzleCache.set(letters, indices);
  }
  return width === 4 || Math.max(...indices) < width ? indices : undefined;
}

/** Checks an access to a member that the base's type lacks. The environment may still define it. */
function checkOptionalMember(context: CheckerContext, access: MemberAccess): Type {
  const { base, member } = access;
  const container = getPointeeType(base.type);
  if (container.kind !== "struct")
    return reportInvalid(context, member, messages.unknownMember(base, container, member.text));
  const optionalMembers = context.environment?.getOptionalMembers?.(container) ?? [];
  const optionalMember = optionalMembers.find(({ name }) => name === member.text);
  if (optionalMember) {
    access.indices = [];
    access.stage = base.stage;
    access.view = base.view;
    if (base.value !== undefined) {
      // An all-zero constant prints as `T()`, which also zeroes the optional members.
      const value = isZeroValue(base.value) ? undefined : optionalMember.constructorValue;
      access.value = value ?? createZeroValue(optionalMember.type);
    }
    return optionalMember.type;
  }
  // The hints suggest optional members too.
  const members = [...container.members, ...optionalMembers.map((it) => ({ ...it, offset: 0 }))];
  const fullStruct = optionalMembers.length > 0 ? { ...container, members } : container;
  const hint = context.environment?.getMemberHint?.(fullStruct, member.text);
  const message = messages.unknownMember(base, fullStruct, member.text);
  return reportInvalid(context, member, replaceHint(message, hint));
}

function isZeroValue(value: ConstValue): boolean {
  return Array.isArray(value) ? value.every(isZeroValue) : !value;
}

/** Whether a checked access is to an `OptionalMember`, which has no index. */
export function isOptionalMemberAccess({ indices }: MemberAccess): boolean {
  return indices.length === 0;
}

export function checkMember(context: CheckerContext, access: MemberAccess): Type {
  const { base, member } = access;
  if (checkExpression(context, base) === INVALID) return INVALID;
  const container = getPointeeType(base.type);
  const indices =
    container.kind === "struct"
      ? findMember(container, member.text)
      : container.kind === "vector" && findSwizzle(container, member.text);
  if (!indices) return checkOptionalMember(context, access);

  const { value } = base;
  access.indices = indices;
  access.stage = base.stage;
  if (container.kind === "vector" && indices.length > 1) {
    if (value !== undefined)
      access.value = indices.map((i) => getElementValue(value, container, i));
    return getScalarOrVectorType(container.element, indices.length);
  }
  const index = indices[0] as number;
  access.view = base.view;
  if (value !== undefined) access.value = getElementValue(value, container, index);
  return getElementType(container, index);
}

export function checkIndex(context: CheckerContext, access: IndexAccess): Type {
  const { base, index } = access;
  checkExpression(context, base);
  if (checkValue(context, index) === INVALID || base.type === INVALID) return INVALID;
  const length =
    getPointeeType(base.type).kind === "struct" ? 0 : countElements(getPointeeType(base.type));
  if (length === 0) return reportInvalid(context, base, messages.notIndexable(base));
  if (!isInteger(index.type)) return reportInvalid(context, index, messages.indexNotInteger(index));
  if (concretizeExpression(context, index) === INVALID) return INVALID;
  // A runtime or unevaluated index concretizes `base`: abstract types do not exist at run time.
  const isEvaluated = index.stage === "const" && context.evaluating;
  if (!isEvaluated && concretizeExpression(context, base) === INVALID) return INVALID;

  const container = getPointeeType(base.type);
  access.stage = getLaterStage(base.stage, index.stage);
  access.view = base.view;
  if (typeof index.value === "number" && context.evaluating) {
    if (index.value < 0 || index.value >= length) {
      return reportInvalid(context, index, messages.outOfBounds(base, index.value, length));
    }
    if (base.value !== undefined)
      access.value = getElementValue(base.value, container, index.value);
  }
  return getElementType(container);
}

export function isReference({ view, type }: Expression): boolean {
  return view !== undefined && type.kind !== "pointer";
}

export function checkAddressOf(context: CheckerContext, unary: UnaryExpression): Type {
  const { operand } = unary;
  if (checkExpression(context, operand) === INVALID) return INVALID;
  const { view } = operand;
  if (view === undefined || !isReference(operand) || view.space === "handle") {
    return reportInvalid(context, operand, memoryMessages.notAddressable(operand));
  }
  if ("base" in operand && getPointeeType(operand.base.type).kind === "vector") {
    return reportInvalid(context, operand, memoryMessages.componentNotAddressable(operand.base));
  }
  unary.stage = "runtime";
  unary.view = view;
  return getPointerType(view.space, operand.type, view.access);
}

export function checkDereference(context: CheckerContext, unary: UnaryExpression): Type {
  const { operand } = unary;
  const type = checkExpression(context, operand);
  if (type === INVALID) return INVALID;
  if (type.kind !== "pointer")
    return reportInvalid(context, unary, memoryMessages.notAPointer(operand));
  unary.stage = "runtime";
  unary.view = operand.view;
  return type.element;
}
