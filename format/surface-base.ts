/**
 * The declarations of a family whose `surface_base()` is a stock module. The base's params follow the
 * shader's, and its slots follow the shader's slots, so the result is an ordinary family record.
 */

import { decodeDeclarations, type StoredDeclarations } from "./decode.ts";
import { relocateDeclarations } from "./decode-fields.ts";
import { getParamsByteSize } from "./param-block.ts";
import type { FamilyRecord } from "./record.ts";
import type { Extensions } from "./wrapper-extensions.ts";

type FamilyHeader = StoredDeclarations &
  Partial<Pick<FamilyRecord, "hash" | "model" | "anisotropy" | "extensions">>;

export function callsSurfaceBase({ extensions }: Extensions): boolean {
  return extensions?.includes("surfaceBase") ?? false;
}

/** Returns the name that `set()` takes for the stock key `key`. A header name cannot have a dot. */
export function getBaseValueName(family: StoredDeclarations, key: string): string {
  const { params, textures } = decodeDeclarations(family);
  return qualifyBaseKey([...params, ...textures], key);
}

/** `declarations` are the shader's params and texture slots. */
export function qualifyBaseKey(declarations: readonly { name: string }[], key: string): string {
  return declarations.some(({ name }) => name === key) ? `base.${key}` : key;
}

/** Returns `family` as a material with `base` draws it. Its `wrapper` and `code` are not updated. */
export function applySurfaceBase<Family extends FamilyHeader>(
  family: Family,
  base: FamilyHeader | undefined,
): Family {
  if (!base || !callsSurfaceBase(family)) return family;
  const { params, textures } = relocateDeclarations(
    base,
    (key) => getBaseValueName(family, key),
    getParamsByteSize(decodeDeclarations(family).params),
    // The record's `anisotropy` would also apply to the shader's slots.
    { maxAnisotropy: base.anisotropy },
  );
  return {
    ...family,
    hash: `${family.hash}-${base.hash}`,
    params: [...(family.params ?? []), ...params],
    ...(base.textures && { textures: [...(family.textures ?? []), ...textures] }),
    ...(base.model === "unlit" && { model: base.model }),
  };
}
