/** Validates the value set for a module's resource, and serializes it if it is data. */

import { isPlainObject } from "../../format/composite-values.ts";
import { decodeValueLayout } from "../../format/decode-fields.ts";
import { formatMessage } from "../../format/messages.ts";
import type { ModuleRecord, ModuleResource } from "../../format/module.ts";
import { reportToAllRuntimes } from "../registry.ts";
import { packData } from "./pack-data.ts";
import {
  getBufferMismatch,
  getBufferRange,
  getSamplerMismatch,
  getTextureMismatch,
} from "./resource-validation.ts";
import type { BufferSystem } from "./types.ts";

/** The size limit of data for a uniform buffer, or for any buffer of a raw material or pass. */
const MAX_SMALL_DATA_BYTES = 2 ** 16;
const MAX_STORAGE_DATA_BYTES = 2 ** 27;

export function isSystem(value: unknown): value is BufferSystem {
  return typeof (value as Partial<BufferSystem> | undefined)?.install === "function";
}

/** Whether `value` is CPU-side data (numbers or bytes) rather than a GPU resource or a system. */
export function isData(value: unknown): boolean {
  if (isPlainObject(value)) return !isSystem(value) && !getBufferRange(value);
  const isBytes = value instanceof ArrayBuffer || ArrayBuffer.isView(value);
  return isBytes || Array.isArray(value) || typeof value === "number" || typeof value === "string";
}

/** Returns the bytes of data, `true` for another valid value, or `false` after reporting it. */
export function checkResourceValue(
  record: ModuleRecord,
  resource: ModuleResource,
  value: unknown,
): Uint8Array<ArrayBuffer> | boolean {
  try {
    if (resource.entry.buffer && isData(value)) return toBytes(record, resource, value);
    const expected = getBindingMismatch(resource.entry, value);
    if (expected) throw new TypeError(`${resource.name} takes ${expected}`);
    return true;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    reportToAllRuntimes("render.param.refused", `${record.name}.${resource.name}`, error.message);
    return false;
  }
}

function toBytes(
  record: ModuleRecord,
  resource: ModuleResource,
  value: unknown,
): Uint8Array<ArrayBuffer> {
  const { name, layout, entry } = resource;
  const { type, minBindingSize = 0 } = entry.buffer ?? {};
  const bytes = packData(name, value, layout && decodeValueLayout(layout), minBindingSize);
  const isSmall = type === "uniform" || record.kind !== "program";
  const maxSize = Math.max(isSmall ? MAX_SMALL_DATA_BYTES : MAX_STORAGE_DATA_BYTES, minBindingSize);
  if (bytes.length > maxSize) {
    throw new TypeError(
      formatMessage`${name} takes up to ${maxSize} bytes of data, got ${bytes.length}. Set a GPUBuffer instead.`,
    );
  }
  return bytes;
}

/** Returns a description of the expected value if `value` is invalid, and `false` otherwise. */
function getBindingMismatch(entry: GPUBindGroupLayoutEntry, value: unknown): string | false {
  if (entry.sampler) return getSamplerMismatch(entry.sampler, value);
  if (!entry.buffer) return getTextureMismatch(entry, value);
  return !isSystem(value) && getBufferMismatch(entry.buffer, value);
}
