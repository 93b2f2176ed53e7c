/**
 * The compiler's output for the runtime, in a JS module or a pack. Records are plain data. To keep
 * downloads small, repeated entries are tuples and default values are omitted. Each `Stored*` tuple
 * has a form with named fields, which `decode.ts` returns.
 */

import type { Feature } from "./chunk.ts";
import type { Requirements } from "./host-capabilities.ts";
import type { ParamType, ParamValue } from "./param-types.ts";
import type { TieredCode } from "./quality.ts";
import type { BlendMode, MaterialRenderFields, OverridableRenderFields } from "./render-state.ts";
import type { SamplerOptions } from "./samplers.ts";
import type { SlotShape, TexelKind } from "./texture-formats.ts";
import type { Extensions } from "./wrapper-extensions.ts";

export interface RecordVersions {
  /** Versions the record types. */
  readonly record: number;
  /** Versions the bindings and `pl_` names that a record's code uses. */
  readonly abi: number;
  /** Versions the semantics of the helper library. */
  readonly prelude: number;
}

export type StoredRecordVersions = readonly [record: number, abi: number, prelude: number];

export type ShadingModel = "lit" | "unlit" | "stylized";
/** The stage of the frame at which a screen effect runs. */
export type ScreenEffectSlot = "beforeTonemap" | "afterTonemap";
export type AlphaMode = Extract<BlendMode, "opaque" | "mask" | "blend">;
export type MeshKindName = "static" | "skinned" | "particles";

export type StoredParam = readonly [
  name: string,
  type: ParamType,
  offset: number,
  defaultValue: ParamValue,
  min?: number,
  max?: number,
];

/** `white`, `black`, `flat`, `builtin:noise`, or else the URL of an image. */
export type TextureName = string;

export interface TextureSlot {
  readonly name: string;
  readonly texels: TexelKind;
  readonly shape: SlotShape;
  readonly default: TextureName;
  /** Set if the slot's line has sampler options. */
  readonly sampler?: SamplerOptions | undefined;
}

export type StoredTextureSlot = readonly [
  name: string,
  texels: TexelKind,
  defaultTexture: TextureName,
  /** Default: `plain`. */
  shape?: SlotShape,
  sampler?: SamplerOptions,
];

type LinearRgb = readonly [red: number, green: number, blue: number];

/** The constant surface that is drawn while a pipeline is not ready. */
export interface FallbackSurface {
  readonly baseColor: LinearRgb;
  readonly opacity: number;
  readonly emission: LinearRgb;
  readonly roughness: number;
  readonly metallic: number;
}

export type StoredFallbackSurface = readonly [
  baseRed: number,
  baseGreen: number,
  baseBlue: number,
  opacity: number,
  emissionRed: number,
  emissionGreen: number,
  emissionBlue: number,
  roughness: number,
  metallic: number,
];

export interface FamilyRecord
  extends TieredCode,
    Requirements,
    Extensions,
    OverridableRenderFields {
  readonly versions: StoredRecordVersions;
  /** Covers all fields but `name` and `standIn`. Ignores comments, whitespace and user names. */
  readonly hash: string;
  /** The file name without directory or suffix, for reports. */
  readonly name: string;
  /** Omitted for a surface shader. */
  readonly kind?: "post" | "raw" | "pass" | "program";
  /** Where a `post` file runs. */
  readonly slot?: ScreenEffectSlot;
  /** Default: `lit`. */
  readonly model?: ShadingModel;
  /** Default: `opaque`. */
  readonly blend?: BlendMode;
  readonly readsDepth?: true;
  /** Set if a surface calls `scene_color()`. */
  readonly readsColor?: true;
  readonly tonemap?: false;
  /** The maximum displacement by `vertex()`, in meters. `billboard` or `farPlane` alone gives 0. */
  readonly bounds?: number;
  /** Set if the shader was compiled with the HD profile. */
  readonly profile?: "hd";
  /** In the HD profile: the inputs of the surface that a bake holds constant. */
  readonly frozen?: readonly string[];
  readonly params?: readonly StoredParam[];
  /** The per-instance params: up to 16 floats, without padding. */
  readonly instances?: readonly StoredParam[];
  /** The default of an array of zeros is stored as `[]`. */
  readonly globals?: readonly StoredParam[];
  readonly textures?: readonly StoredTextureSlot[];
  /** The `maxAnisotropy` of each slot that does not set its own. Default: 1. */
  readonly anisotropy?: number;
  /**
   * The base entry points, then the features that the header selects. Linked without `code`, they
   * draw the fallback surface.
   */
  readonly wrapper: readonly Feature[];
  /** The fallback surface, evaluated with the header's defaults. */
  readonly standIn?: StoredFallbackSurface;
}

export interface MaterialRecord extends Requirements, MaterialRenderFields {
  /** The file name without directory or suffix, for reports. */
  readonly name: string;
  /** Params and textures by name. A list has the layers of an array, or the faces of a cube. */
  readonly values?: Readonly<Record<string, ParamValue | TextureName | readonly TextureName[]>>;
  /** By slot name. Each field overrides that of the slot's `sampler`. */
  readonly samplers?: Readonly<Record<string, SamplerOptions>>;
  /** Default: `["static"]`. */
  readonly meshes?: readonly MeshKindName[];
  /** Replaces the shader's `blend`. The material's `family.record` has the result. */
  readonly alphaMode?: AlphaMode;
  /** Default: 0.5. */
  readonly alphaCutoff?: number;
  /** The optional BRDF lobes of a `lit` surface. Each is in [0, 1]. Default: 0. */
  readonly clearcoat?: number;
  readonly clearcoatRoughness?: number;
  readonly sheen?: number;
  readonly standIn?: StoredFallbackSurface;
}
