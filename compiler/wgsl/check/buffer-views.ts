/** Checks calls of `bufferView` and `bufferArrayView`, after overload resolution. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { CallExpression, Expression } from "../ast.ts";
import { getArrayStride, getTypeSize } from "../layout.ts";
import { getTypeTraits } from "../traits.ts";
import {
  type BufferType,
  getPointeeType,
  INVALID,
  type PointerType,
  type StructMember,
  type Type,
} from "../types.ts";
import { getLayoutError, getRequiredAlignment } from "./address-spaces.ts";
import { type CheckerContext, reportInvalid } from "./context.ts";
import * as messages from "./messages/buffers.ts";

/** `pointer` is the result type. Returns it, or `INVALID`. */
export function checkBufferView(
  context: CheckerContext,
  call: CallExpression,
  pointer: PointerType,
): Type {
  const { hostShareable, hasAtomic, sizedBy } = getTypeTraits(pointer.element);
  const isArrayView = call.args.length === 3;
  if (!hostShareable || hasAtomic || sizedBy === "override")
    return reportInvalid(context, call.callee, messages.invalidViewType(pointer.element));
  if (isArrayView && sizedBy !== "runtime")
    return reportInvalid(context, call.callee, messages.arrayViewOfFixedType(pointer.element));
  const error =
    getLayoutError(context, pointer.element, pointer.space) ??
    getRangeError(context, call, pointer);
  if (error) context.report(call, error);
  call.view = call.args[0]?.view;
  return error ? INVALID : pointer;
}

/** Returns the byte offset and the stride of the runtime-sized array that `type` is or ends with. */
function findRuntimeArray(type: Type): { offset: number; stride: number } | undefined {
  const last = type.kind === "struct" ? (type.members.at(-1) as StructMember) : { type, offset: 0 };
  return last.type.kind === "array" && last.type.count === "runtime"
    ? { offset: last.offset, stride: getArrayStride(last.type.element) }
    : undefined;
}

/** Returns the size of `type` with one element in its runtime-sized array, without padding. */
function getMinSize(type: Type): number {
  const array = findRuntimeArray(type);
  return array ? array.offset + array.stride : getTypeSize(type);
}

/** Returns the offset and the size of a view, each where it is constant. */
function getConstantRange({ args }: CallExpression): { offset: number; size: number | undefined } {
  const [, offset = 0, size] = args.map(({ value }) => value as number | undefined);
  return { offset, size };
}

/** Returns the least byte offset at which the view that `call` creates can end. */
export function getViewEnd(call: CallExpression, type: Type = getPointeeType(call.type)): number {
  const { offset, size } = getConstantRange(call);
  return offset + (size ?? getMinSize(type));
}

function getRangeError(
  context: CheckerContext,
  call: CallExpression,
  { element, space }: PointerType,
): DiagnosticMessage | undefined {
  const { offset, size } = getConstantRange(call);
  const alignment = getRequiredAlignment(context, element, space);
  if (offset < 0 || offset % alignment !== 0)
    return messages.invalidViewOffset(element, offset, alignment);
  const stride = findRuntimeArray(element)?.stride;
  const minSize = getMinSize(element);
  if (stride && size !== undefined && (size < minSize || (size - minSize) % stride !== 0))
    return messages.invalidViewSize(element, size, minSize, stride);
  const buffer = getPointeeType((call.args[0] as Expression).type) as BufferType;
  const limit = typeof buffer.size === "number" ? buffer.size : 2 ** 32 - 1;
  const end = getViewEnd(call, element);
  return end > limit ? messages.viewOutOfBounds(end, limit) : undefined;
}

/** Whether an argument of type `from` converts to `to`: a pointer to a smaller or unsized buffer. */
export function isBufferPointerConvertible(from: Type, to: Type): boolean {
  if (from.kind !== "pointer" || to.kind !== "pointer") return false;
  if (from.element.kind !== "buffer" || to.element.kind !== "buffer") return false;
  const [fromSize, toSize] = [from.element.size, to.element.size];
  const isSmaller = typeof fromSize === "number" && typeof toSize === "number" && toSize < fromSize;
  return (
    from.space === to.space && from.access === to.access && (toSize === "runtime" || isSmaller)
  );
}
