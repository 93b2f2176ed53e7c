/** Builds a `FamilyRecord` from a header and its printed code. */

import { hashText } from "../../format/hash.ts";
import type { ParamDeclaration } from "../../format/param-types.ts";
import type {
  FamilyRecord,
  StoredParam,
  StoredTextureSlot,
  TextureSlot,
} from "../../format/record.ts";
import { RECORD_VERSIONS } from "../../format/versions.ts";
import type { ShaderHeader } from "../header/header.ts";
import { getAssetName } from "../paths.ts";
import { serializeRecord } from "./store.ts";

/** Terrain and car paint are mostly viewed at grazing angles, where trilinear filtering blurs. */
const STOCK_ANISOTROPY = 8;

/** The record fields that depend on the shader kind: its code and its settings. */
export type RecordParts = Omit<
  FamilyRecord,
  | "versions"
  | "hash"
  | "name"
  | "kind"
  | "params"
  | "instances"
  | "globals"
  | "textures"
  | "anisotropy"
>;

export function createRecord(file: string, header: ShaderHeader, parts: RecordParts): FamilyRecord {
  const { kind, params, instances, globals, textures, isStock } = header;
  const contents = {
    versions: RECORD_VERSIONS,
    ...(kind !== "surface" && { kind }),
    ...(params.length > 0 && { params: params.map(encodeParam) }),
    ...(instances.length > 0 && { instances: instances.map(encodeParam) }),
    ...(globals.length > 0 && { globals: globals.map(encodeGlobal) }),
    ...(textures.length > 0 && { textures: textures.map(encodeTextureSlot) }),
    ...(isStock && textures.length > 0 && { anisotropy: STOCK_ANISOTROPY }),
    ...parts,
  };
  const hash = hashText(JSON.stringify(serializeRecord(contents)));
  return { name: getAssetName(file), hash, ...contents };
}

function encodeParam({
  name,
  type,
  offset,
  default: value,
  min,
  max,
}: ParamDeclaration): StoredParam {
  return min === undefined ? [name, type, offset, value] : [name, type, offset, value, min, max];
}

/** An array of globals can have thousands of elements, so a default of zeros is not listed. */
function encodeGlobal(global: ParamDeclaration): StoredParam {
  const isZeroArray = global.type.startsWith("array") && ![global.default].flat(2).some(Boolean);
  return encodeParam(isZeroArray ? { ...global, default: [] } : global);
}

export function encodeTextureSlot(slot: TextureSlot): StoredTextureSlot {
  const { name, texels, shape, default: texture, sampler } = slot;
  if (sampler) return [name, texels, texture, shape, sampler];
  return shape === "plain" ? [name, texels, texture] : [name, texels, texture, shape];
}
