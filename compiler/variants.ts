/** Enumerates a family's shader variants. A pipeline is one variant plus render state. */

import type { ShaderVariant } from "../format/assemble.ts";
import {
  type HdTraits,
  type HdVariant,
  isVariantApplicable,
  type MeshlessVariant,
} from "../format/hd.ts";
import type { FamilyRecord } from "../format/record.ts";
import { getBlendMode, isBlended } from "../format/render-state.ts";
import { getParticlesUnsupportedReason } from "../format/sprites.ts";
import * as chunks from "../prelude/generated/chunks.ts";
import {
  BAKE_VARIANT,
  KERNEL_VARIANTS,
  MERGE_VARIANT,
  RASTER_VARIANTS,
} from "../prelude/hd-variants.ts";
import { createSpriteFeature } from "../prelude/sprite-feature.ts";

type VariantTraits = Pick<
  FamilyRecord,
  "kind" | "profile" | "model" | "blend" | "bounds" | "readsDepth" | "extensions"
>;

/** Each function returns the variant for its pass, or undefined if the family does not need it. */
const PASS_VARIANTS: Readonly<
  Record<string, (family: VariantTraits) => ShaderVariant | undefined>
> = {
  main: () => ({ features: [] }),
  coverage: (family) =>
    getBlendMode(family).alphaTest ? { features: [chunks.coverage] } : undefined,
  shadow: (family) =>
    isBlended(family)
      ? undefined
      : { features: getBlendMode(family).alphaTest ? [chunks.shadowCaster] : [], depthOnly: true },
};

const MESH_FEATURES_BY_SUFFIX = { "": [], "-skinned": [chunks.skinning] };

const MESHLESS_VARIANTS = { merge: MERGE_VARIANT, bake: BAKE_VARIANT, ...KERNEL_VARIANTS };

/** Returns variants by name, such as `shadow-skinned`. Non-surface shaders have only `main`. */
export function getVariants(family: VariantTraits): Map<string, ShaderVariant | MeshlessVariant> {
  if (family.kind) return new Map([["main", { features: [] }]]);
  const passes = Object.entries(PASS_VARIANTS).map(
    ([pass, createVariant]) => [pass, createVariant(family)] as const,
  );
  const variants = new Map(passes.flatMap(expandMeshVariants));
  if (!getParticlesUnsupportedReason(family))
    variants.set("main-particles", { features: [createSpriteFeature()] });
  if (!family.profile) return variants;
  return new Map([
    ...variants,
    ...getHdRasterVariants(family).flatMap(expandMeshVariants),
    ...getMeshlessVariants(family),
  ]);
}

/** `pass` is a variant's name without its mesh suffix. */
export function isStandardPass(pass: string): boolean {
  return Object.hasOwn(PASS_VARIANTS, pass);
}

function expandMeshVariants([pass, variant]: readonly [string, ShaderVariant | undefined]): [
  string,
  ShaderVariant,
][] {
  if (!variant) return [];
  return Object.entries(MESH_FEATURES_BY_SUFFIX).map(([suffix, features]) => [
    pass + suffix,
    { ...variant, features: [...features, ...variant.features] },
  ]);
}

/** Returns the variants of `profile: "hd"` that draw meshes. Each exists once per mesh kind. */
function getHdRasterVariants(family: HdTraits): [string, HdVariant][] {
  return Object.entries(RASTER_VARIANTS).filter(([, variant]) =>
    isVariantApplicable(variant, family),
  );
}

function getMeshlessVariants(family: HdTraits): [string, MeshlessVariant][] {
  return Object.entries(MESHLESS_VARIANTS).filter(([, variant]) =>
    isVariantApplicable(variant, family),
  );
}
