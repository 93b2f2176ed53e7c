/** Checks the store types that each address space allows, and their layout constraints. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { Expression } from "../ast.ts";
import { getArrayStride, getTypeAlignment, getTypeSize, roundUp } from "../layout.ts";
import { getTypeTraits } from "../traits.ts";
import type { AccessMode, AddressSpace, BufferType, StructType, Type } from "../types.ts";
import { type CheckerContext, suggestExtension } from "./context.ts";
import { MAX_ARRAY_LENGTH } from "./limits.ts";
import { misplacedBuffer } from "./messages/buffers.ts";
import * as messages from "./messages/memory.ts";
import { ACCESS_MODES, ADDRESS_SPACES } from "./predeclared.ts";
import { resolveEnumerant } from "./type-expressions.ts";

/** Arrays and structs in a uniform buffer align to this many bytes. */
const UNIFORM_ALIGNMENT = 16;

export function resolveSpaceName(
  context: CheckerContext,
  spaceArg: Expression,
): AddressSpace | undefined {
  const choices: readonly AddressSpace[] = context.extensions.has("immediate_address_space")
    ? [...ADDRESS_SPACES, "immediate"]
    : ADDRESS_SPACES;
  return resolveEnumerant(context, spaceArg, choices, "an address space");
}

/** Resolves the access mode `accessArg`, or returns the default of `space` if it is omitted. */
export function resolveAccess(
  context: CheckerContext,
  space: AddressSpace,
  accessArg: Expression | undefined,
): AccessMode | undefined {
  if (accessArg === undefined) {
    return space === "function" || space === "private" || space === "workgroup"
      ? "read_write"
      : "read";
  }
  const access = resolveEnumerant(context, accessArg, ACCESS_MODES, "an access mode");
  if (access === undefined || (space === "storage" && access !== "write")) return access;
  context.report(accessArg, messages.invalidAccessMode(space));
  return undefined;
}

export function checkStoreType(
  context: CheckerContext,
  span: Span,
  type: Type,
  space: AddressSpace,
  access: AccessMode,
): boolean {
  const error = getStoreTypeError(type, space, access) ?? getLayoutError(context, type, space);
  if (error) context.report(span, error);
  return error === undefined;
}

/** Like `checkStoreType`, but also allows the runtime-sized types that a buffer view points to. */
export function checkPointeeType(
  context: CheckerContext,
  span: Span,
  type: Type,
  space: AddressSpace,
  access: AccessMode,
): boolean {
  const isRuntimeSized =
    type.kind === "buffer" ? type.size === "runtime" : getTypeTraits(type).sizedBy === "runtime";
  const canHoldBuffer =
    context.extensions.has("buffer_view") && (space === "uniform" || space === "workgroup");
  if (!isRuntimeSized || !canHoldBuffer) return checkStoreType(context, span, type, space, access);
  const error = getStoreTypeError(type, "storage", access) ?? getLayoutError(context, type, space);
  if (error) context.report(span, error);
  return error === undefined;
}

/** Applies the `function` address space's rules to a value, even if no `var` stores it. */
export function checkValueType(context: CheckerContext, span: Span, type: Type): boolean {
  return checkStoreType(context, span, type, "function", "read_write");
}

function getStoreTypeError(
  type: Type,
  space: AddressSpace,
  access: AccessMode,
): DiagnosticMessage | undefined {
  if (space === "handle") return undefined;
  if (type.kind === "buffer")
    return canStoreBuffer(type, space) ? undefined : misplacedBuffer(type, space);
  const { plain, hasAtomic, hasVectorAtomic, sizedBy, hostShareable, maxArrayLength } =
    getTypeTraits(type);
  const isShared = space === "workgroup" || (space === "storage" && access === "read_write");
  if (!plain) return messages.notStorable(type, space);
  if (hasVectorAtomic && space !== "storage") return messages.misplacedVectorAtomic;
  if (hasAtomic && !isShared) return messages.misplacedAtomic;
  if (sizedBy === "runtime" && space !== "storage") return messages.misplacedRuntimeArray;
  if (sizedBy === "override" && space !== "workgroup") return messages.misplacedOverrideArray;
  if (space !== "storage" && maxArrayLength > MAX_ARRAY_LENGTH) {
    return messages.arrayTooLong(maxArrayLength, MAX_ARRAY_LENGTH);
  }
  if (space === "immediate" && maxArrayLength > 0) return messages.arrayInImmediate(type);
  const isHostVisible = space === "storage" || space === "uniform" || space === "immediate";
  return isHostVisible && !hostShareable ? messages.notHostShareable(type, space) : undefined;
}

function canStoreBuffer({ size }: BufferType, space: AddressSpace): boolean {
  if (size === "runtime") return space === "storage";
  const isConstant = typeof size === "number";
  return space === "workgroup" || (isConstant && (space === "storage" || space === "uniform"));
}

function hasUniformLayout({ extensions }: CheckerContext, space: AddressSpace): boolean {
  return space === "uniform" && !extensions.has("uniform_buffer_standard_layout");
}

/** Returns the alignment, in bytes, that a value of `type` needs in `space`. */
export function getRequiredAlignment(
  context: CheckerContext,
  type: Type,
  space: AddressSpace,
): number {
  return hasUniformLayout(context, space) ? getUniformAlignment(type) : getTypeAlignment(type);
}

function getUniformAlignment(type: Type): number {
  const isAggregate = type.kind === "array" || type.kind === "struct";
  return roundUp(getTypeAlignment(type), isAggregate ? UNIFORM_ALIGNMENT : 1);
}

export function getLayoutError(
  context: CheckerContext,
  type: Type,
  space: AddressSpace,
): DiagnosticMessage | undefined {
  const error = hasUniformLayout(context, space) ? getUniformLayoutError(type) : undefined;
  return error && suggestExtension(context, error, "uniform_buffer_standard_layout");
}

const uniformErrorCache = new WeakMap<StructType, DiagnosticMessage | undefined>();

function getUniformLayoutError(type: Type): DiagnosticMessage | undefined {
  if (type.kind === "array") {
    const stride = getArrayStride(type.element);
    if (stride % UNIFORM_ALIGNMENT !== 0) return messages.invalidUniformStride(type, stride);
    return getUniformLayoutError(type.element);
  }
  if (type.kind !== "struct") return undefined;
  if (!uniformErrorCache.has(type)) uniformErrorCache.set(type, getUniformMemberError(type));
  return uniformErrorCache.get(type);
}

function getUniformMemberError(struct: StructType): DiagnosticMessage | undefined {
  let minOffset = 0;
  for (const member of struct.members) {
    const { type, offset } = member;
    const error = getUniformLayoutError(type);
    if (error) return error;
    if (offset % getUniformAlignment(type) !== 0 || offset < minOffset) {
      return messages.invalidUniformOffset(struct, member);
    }
    if (type.kind === "struct") minOffset = offset + roundUp(getTypeSize(type), UNIFORM_ALIGNMENT);
  }
  return undefined;
}
