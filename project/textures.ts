/** Maps the image names in a record to the URLs that a bundler or a pack assigns. */

import { BUILTIN_TEXTURES } from "../compiler/paths.ts";
import { encodeTextureSlot } from "../compiler/record/create-record.ts";
import { decodeDeclarations } from "../format/decode.ts";
import type { FamilyRecord, MaterialRecord, TextureName } from "../format/record.ts";

/** `Record`, with values of type `Url` allowed under `Key`. */
type WithUrls<Record, Key extends keyof Record, Url> = [Url] extends [string]
  ? Record
  : Omit<Record, Key> & { readonly [_ in Key]?: unknown };

export function mapFamilyTextures<Record extends Pick<FamilyRecord, "textures">, Url>(
  record: Record,
  getUrl: (name: string) => Url,
): WithUrls<Record, "textures", Url> {
  const textures = decodeDeclarations(record).textures.map((slot) =>
    encodeTextureSlot({ ...slot, default: mapTextureNames(slot.default, getUrl) as TextureName }),
  );
  return (record.textures ? { ...record, textures } : record) as WithUrls<Record, "textures", Url>;
}

export function mapMaterialTextures<Url>(
  record: MaterialRecord,
  getUrl: (name: string) => Url,
): WithUrls<MaterialRecord, "values", Url> {
  if (!record.values) return record;
  const values = Object.entries(record.values).map(([name, value]) => [
    name,
    mapTextureNames(value, getUrl),
  ]);
  return { ...record, values: Object.fromEntries(values) };
}

/** Colors are stored as numbers, so every string in `value` is a texture name. */
function mapTextureNames(value: unknown, getUrl: (name: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapTextureNames(item, getUrl));
  return typeof value === "string" && !BUILTIN_TEXTURES.includes(value) ? getUrl(value) : value;
}
