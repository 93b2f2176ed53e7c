/**
 * Converts the tuples of a record to named fields. Only this file and `decode-fields.ts` read a
 * `Stored*` tuple. What `set()` or a frame reads is cached by the identity of the stored data.
 */

import { createParam, isInRange, type Param, type ParamValue } from "./param-types.ts";
import type { FamilyRecord, StoredParam, StoredTextureSlot, TextureSlot } from "./record.ts";

/** What a shader's header declares, each list in declaration order. */
export interface Declarations {
  readonly params: readonly Param[];
  readonly instances: readonly Param[];
  readonly textures: readonly TextureSlot[];
}

export type StoredDeclarations = Pick<FamilyRecord, keyof Declarations>;

export function memoizeDecoder<Stored extends object, Decoded>(
  decode: (stored: Stored) => Decoded,
): (stored: Stored) => Decoded {
  const cache = new WeakMap<Stored, Decoded>();
  // `getOrInsertComputed` would allocate a closure on every call.
  return (stored) => {
    let decoded = cache.get(stored);
    if (decoded === undefined) {
      decoded = decode(stored);
      cache.set(stored, decoded);
    }
    return decoded;
  };
}

export const decodeDeclarations: (record: StoredDeclarations) => Declarations =
  /*#__PURE__*/ memoizeDecoder(({ params = [], instances = [], textures = [] }) => ({
    params: params.map(decodeParam),
    instances: instances.map(decodeParam),
    textures: textures.map(decodeTextureSlot),
  }));

/** Separate from `decodeDeclarations`, so that a game without globals does not ship it. */
export function decodeGlobals({ globals = [] }: Pick<FamilyRecord, "globals">): Param[] {
  return globals.map(decodeParam);
}

function decodeParam([name, type, offset, defaultValue, min, max]: StoredParam): Param {
  return createParam({ name, type, offset, default: defaultValue, min, max });
}

/** Whether `value` is in the range of `param`, an element of a record's `params` or `instances`. */
export function isInStoredRange(param: StoredParam, value: ParamValue): boolean {
  return isInRange(decodeParam(param), value);
}

function decodeTextureSlot(slot: StoredTextureSlot): TextureSlot {
  const [name, texels, defaultTexture, shape = "plain", sampler] = slot;
  return { name, texels, shape, default: defaultTexture, sampler };
}
