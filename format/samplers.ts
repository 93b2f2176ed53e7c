/**
 * The samplers of texture slots. Compiled code reads every slot through one sampler, so that group 1
 * takes only one of a stage's 16. Where slots can differ, the linked code is rewritten to pass a
 * sampler per slot. The options themselves are never part of the WGSL.
 */

import { decodeDeclarations } from "./decode.ts";
import { SLOT_SAMPLER_BINDING_OFFSET } from "./material-bindings.ts";
import type { FamilyRecord, MaterialRecord } from "./record.ts";

export type SamplerState = Required<
  Pick<
    GPUSamplerDescriptor,
    `addressMode${"U" | "V" | "W"}` | `${"mag" | "min" | "mipmap"}Filter` | "maxAnisotropy"
  >
>;

/** The fields that a `texture` line or a material file sets. */
export type SamplerOptions = Readonly<Partial<SamplerState>>;

type SamplerFamily = Pick<FamilyRecord, "textures" | "anisotropy">;
type SamplerMaterial = Pick<MaterialRecord, "samplers">;

export const DEFAULT_SAMPLER: SamplerState = {
  addressModeU: "repeat",
  addressModeV: "repeat",
  addressModeW: "repeat",
  magFilter: "linear",
  minFilter: "linear",
  mipmapFilter: "linear",
  maxAnisotropy: 1,
};

/** Matches a declaration or a call of a sampling function in `prelude/wrapper/`. */
const SAMPLING_FUNCTION_PATTERN = /\b(fn )?(pl_sample(?:_\w+)?\()(?=(pl_texture\d+)?)/g;

export function hasNearestFilter({ magFilter, minFilter, mipmapFilter }: SamplerOptions): boolean {
  return [magFilter, minFilter, mipmapFilter].includes("nearest");
}

/** Returns the sampler of each slot, in declaration order. */
export function resolveSamplers(
  family: SamplerFamily,
  { samplers = {} }: SamplerMaterial = {},
): SamplerState[] {
  return decodeDeclarations(family).textures.map(({ name, sampler }) => {
    const maxAnisotropy = family.anisotropy ?? 1;
    const state = { ...DEFAULT_SAMPLER, maxAnisotropy, ...sampler, ...samplers[name] };
    // WebGPU allows anisotropy only with linear filters, so an inherited value is dropped.
    return hasNearestFilter(state) ? { ...state, maxAnisotropy: 1 } : state;
  });
}

/**
 * Whether each slot needs a sampler binding of its own. If the header has sampler options, the
 * result does not depend on `material`, so all of the family's materials share their pipelines.
 */
export function needsSlotSamplers(family: SamplerFamily, material?: SamplerMaterial): boolean {
  const { textures } = decodeDeclarations(family);
  if (textures.some(({ sampler }) => sampler)) return textures.length > 1;
  return new Set(resolveSamplers(family, material).map((state) => JSON.stringify(state))).size > 1;
}

/**
 * Gives each sampling function in the printed WGSL `code` a parameter that shadows `pl_sampler`. An
 * accessor passes `pl_texture<binding>_sampler`, which the caller must declare.
 */
export function addSamplerParameters(code: string): string {
  return code.replace(SAMPLING_FUNCTION_PATTERN, (match, keyword, _, texture = "pl") =>
    keyword ? `${match}pl_sampler:sampler,` : `${match}${texture}_sampler,`,
  );
}

/** Returns the linked `code` of a variant, with the sampler bindings that `material` needs. */
export function linkSamplers(
  code: string,
  family: SamplerFamily,
  material?: SamplerMaterial,
): string {
  if (!needsSlotSamplers(family, material)) return code;
  const declarations = Array.from(
    new Set(code.match(/(?<=\bpl_texture)\d+/g)),
    (binding) =>
      `@group(1)@binding(${Number(binding) + SLOT_SAMPLER_BINDING_OFFSET})` +
      `var pl_texture${binding}_sampler:sampler;`,
  );
  return addSamplerParameters(code) + declarations.join("");
}
