/**
 * Links a stock module into a family as its `surface_base()`. Each was printed for a param block of
 * its own, so this relocates their offsets, bindings and names to the layout of `applySurfaceBase`.
 * Both therefore ship once, however many combinations the materials use.
 */

import type { Chunk, Feature } from "./chunk.ts";
import { decodeDeclarations } from "./decode.ts";
import { getParamsByteSize, getSlotBindings } from "./param-block.ts";
import type { TieredCode } from "./quality.ts";
import type { FamilyRecord } from "./record.ts";

/** Matches the load of one word of the param block, such as a slot's word or a global's address. */
const WORD_LOAD_PATTERN = /\bpl_words\((\d+)u?\)\.([xyzw])\b/g;
/** Matches the load of a vector of floats. A `pbr` module has params of no other type. */
const PARAM_LOAD_PATTERN = /(?<=\bpl_param\()\d+/g;
/** Matches a binding number in a texture variable's name or attribute. */
const BINDING_PATTERN = /(?<=\bpl_texture|@binding\()\d+/g;
/** Matches a module-scope name from the printer. All other capitalized names are longer. */
const MINIFIED_NAME_PATTERN = /\b[A-Z][a-z]?\d?\b/g;

const COMPONENT_NAMES = "xyzw";

/** The sizes of the first two sections of a param block, in words. */
interface BlockSections {
  readonly paramWordCount: number;
  readonly slotCount: number;
}

/** The base's features come first, so that those of the shader override them. */
export function linkSurfaceBase(family: FamilyRecord, base: FamilyRecord): TieredCode {
  const baseCode = base.code.map((feature) =>
    feature.map((chunk) =>
      chunk.name === "surface" ? relocateBaseSurface(chunk, family, base) : chunk,
    ),
  );
  const code = [...baseCode, ...family.code.map((it) => relocateShaderFeature(it, family, base))];
  if (!family.tiers) return { code };
  const relocateTier = (indices: readonly number[]): number[] => [
    ...baseCode.keys(),
    ...indices.map((index) => baseCode.length + index),
  ];
  const { low, medium, high } = family.tiers;
  return {
    code,
    tiers: { low: relocateTier(low), medium: relocateTier(medium), high: relocateTier(high) },
  };
}

/** The shader's params stay. Its slot words and global addresses move past the base's sections. */
function relocateShaderFeature(
  feature: Feature,
  family: FamilyRecord,
  base: FamilyRecord,
): Feature {
  const { paramWordCount, slotCount } = getBlockSections(family);
  const inserted = getBlockSections(base);
  const getWordIndex = (index: number): number =>
    index +
    (index >= paramWordCount ? inserted.paramWordCount : 0) +
    (index >= paramWordCount + slotCount ? inserted.slotCount : 0);
  return feature.map((chunk) => ({ ...chunk, code: relocateWords(chunk.code, getWordIndex) }));
}

function relocateBaseSurface(surface: Chunk, family: FamilyRecord, base: FamilyRecord): Chunk {
  const { paramWordCount, slotCount } = getBlockSections(family);
  const slots = [family, base].flatMap((record) => decodeDeclarations(record).textures);
  const bindings = getSlotBindings(slots).slice(slotCount);
  const relocateBindings = (code: string): string =>
    code.replace(BINDING_PATTERN, (binding) => `${bindings[Number(binding)]}`);
  const code = relocateWords(surface.code, (index) => index + paramWordCount + slotCount)
    .replace(PARAM_LOAD_PATTERN, (index) => `${Number(index) + paramWordCount / 4}`)
    .replace(MINIFIED_NAME_PATTERN, "pl_base_$&")
    .replace("fn surface(", "fn surface_base(");
  return {
    name: "surface_base",
    code: relocateBindings(code),
    uses: surface.uses.map((chunk) =>
      typeof chunk !== "string" && chunk.name.startsWith("pl_texture")
        ? { ...chunk, name: relocateBindings(chunk.name), code: relocateBindings(chunk.code) }
        : chunk,
    ),
  };
}

function relocateWords(code: string, getWordIndex: (index: number) => number): string {
  return code.replace(WORD_LOAD_PATTERN, (_, vector: string, component: string) => {
    const index = getWordIndex(Number(vector) * 4 + COMPONENT_NAMES.indexOf(component));
    return `pl_words(${index >> 2}).${COMPONENT_NAMES[index % 4]}`;
  });
}

function getBlockSections(record: FamilyRecord): BlockSections {
  const { params, textures } = decodeDeclarations(record);
  return { paramWordCount: getParamsByteSize(params) / 4, slotCount: textures.length };
}
