/**
 * A codec moves the values of one struct or buffer binding between JS and GPU memory. The build
 * generates its writer, and a pack's module gets one that interprets the layout. Sizes, offsets and
 * strides are in bytes.
 */

import type { StoredLayoutMember, StoredValueLayout } from "./module.ts";
import type { WgslModuleRecord } from "./wgsl-module.ts";

export interface CodecInfo {
  /** The name of the struct or the binding. */
  readonly name: string;
  /** A runtime-sized array counts as one element. */
  readonly size: number;
  /** The `GPUBufferUsage` flags of a buffer that can be bound as this type. */
  readonly usage: number;
  /** The array that the type is, or the runtime-sized array that it ends with. */
  readonly array?: OuterArray | undefined;
  readonly layout: StoredValueLayout;
}

export interface OuterArray {
  readonly offset: number;
  readonly stride: number;
  /** Absent if the array is runtime-sized. */
  readonly count?: number | undefined;
  /** Absent if the type is the array. */
  readonly member?: string;
}

/** `GPUBufferUsage`'s flags. */
const USAGE_FLAGS = { uniform: 0x40, storage: 0x80 } as const;

/** Describes each struct and buffer binding that has a layout. A binding hides a struct of its name. */
export function listCodecInfos({
  structs,
  bindings,
}: Pick<WgslModuleRecord, "structs" | "bindings">): CodecInfo[] {
  const infos = new Map<string, CodecInfo>();
  const addInfo = (name: string, size: number, usage: number, layout?: StoredValueLayout): void => {
    if (layout) infos.set(name, { name, size, usage, array: findOuterArray(layout), layout });
  };
  for (const [name, { size, layout }] of Object.entries(structs))
    addInfo(name, size, USAGE_FLAGS.uniform | USAGE_FLAGS.storage, layout);
  for (const [name, { entry, layout }] of Object.entries(bindings)) {
    const { type = "uniform", minBindingSize = 0 } = entry.buffer ?? {};
    addInfo(name, minBindingSize, USAGE_FLAGS[type === "uniform" ? type : "storage"], layout);
  }
  return [...infos.values()];
}

function findOuterArray(layout: StoredValueLayout): OuterArray | undefined {
  if (layout[0] === "array") return { offset: 0, stride: layout[2], count: getCount(layout) };
  if (layout[0] !== "struct") return undefined;
  const [member, offset, last] = layout[1].at(-1) as StoredLayoutMember;
  return last[0] === "array" && !getCount(last) ? { offset, stride: last[2], member } : undefined;
}

/** In JSON, the count of a runtime-sized array can be `null`. */
function getCount([, , , count]: StoredValueLayout & { 0: "array" }): number | undefined {
  return count ?? undefined;
}
