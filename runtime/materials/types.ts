/** The types of imported families, materials and scenes. None of them needs a device. */

import type { ParamValue } from "../../format/param-types.ts";
import type { FamilyRecord, MaterialRecord } from "../../format/record.ts";
import type { GenericFallbacks } from "../pipelines/generic-fallbacks.ts";
import type { MaterialPipelines } from "../pipelines/material-pipelines.ts";
import type { resolveDraw } from "../pipelines/resolve-draw.ts";
import type { MeshKind } from "../pipelines/types.ts";
import type { TextureSupport } from "../textures/types.ts";

export type Vec2 = readonly [number, number];
export type Vec3 = readonly [number, number, number];
export type Vec4 = readonly [number, number, number, number];

/** Linear RGB components, or sRGB as `#RRGGBB` or `#RGB`. */
export type Color = Vec3 | `#${string}`;

/** Linear RGBA components, or sRGB as `#RRGGBBAA`, `#RGBA`, `#RRGGBB` or `#RGB`. */
export type ColorAlpha = Vec4 | `#${string}`;

/** 9 components, column by column. */
export type Mat3 = readonly number[] | Float32Array;

/** 16 components, column by column. */
export type Mat4 = readonly number[] | Float32Array;

/** All elements of an array, as a list or as one typed array of their components. */
export type ParamArray<Element> = readonly Element[] | Float32Array | Int32Array | Uint32Array;

/** RGBA texels: rows from the top, then slices. An `hdr` slot takes floats, and any other bytes. */
export interface TexelData {
  readonly width: number;
  readonly height: number;
  /** Only for a volume. Default: 1. */
  readonly depth?: number;
  readonly data: Uint8Array | Uint8ClampedArray | Float32Array;
}

/**
 * `white`, `black`, `flat`, `builtin:noise`, a URL, an image, a canvas or a texture. An image or a
 * canvas is copied each time it is set. A `GPUTexture` is bound directly, and the caller owns it.
 */
export type TextureSource = string | GPUCopyExternalImageSource | GPUTexture | TexelData;

/** A solid built-in, a `GPUTexture` with 6 layers, or the faces +X, -X, +Y, -Y, +Z and -Z. */
export type CubeSource = "white" | "black" | "flat" | GPUTexture | readonly TextureSource[];

/** A built-in texture, a 3D `GPUTexture`, or texels. */
export type VolumeSource = "white" | "black" | "flat" | "builtin:noise" | GPUTexture | TexelData;

/** The value of an array slot: 1 to 64 layers. */
export type TextureLayers = TextureSource | readonly TextureSource[];

/** The params of a shader that has no type file, such as one from a pack. */
export type UntypedParams = Record<
  string,
  ParamValue | ParamArray<ParamValue | string> | TextureLayers
>;

/** The `instance` params of a shader that has no type file. */
export type UntypedInstanceParams = Record<string, number | readonly number[] | string>;

/**
 * The argument of `set()`: a subset of `Declared`. Every object literal inherits `toString` and the
 * like, so a param with such a name must also accept the inherited member's type.
 */
export type Values<Declared> = {
  [Name in keyof Declared]?: Name extends keyof ObjectPrototype
    ? Declared[Name] | ObjectPrototype[Name]
    : Declared[Name];
};

type ObjectPrototype = typeof Object.prototype;

/** The type that `get()` returns: a hex color is converted to linear components. */
export type StoredValue<Value> = Value extends readonly (infer Element)[]
  ? [Extract<Element, Vec3 | Vec4>] extends [never]
    ? Value
    : readonly Exclude<Element, `#${string}`>[]
  : Exclude<Value, `#${string}` | ArrayBufferView>;

/** The params that are textures. */
type TextureParams<Params> = {
  [Name in keyof Params as GPUTexture extends Params[Name] ? Name : never]: TextureSource;
};

/** A family without its param types, as a renderer uses it. */
export interface AnyFamily {
  readonly record: FamilyRecord;
  /** The material that has the header's defaults. Prewarming it prewarms the family. */
  readonly defaults: AnyMaterial;
  /** Set only if the family has texture slots. */
  readonly textures?: TextureSupport | undefined;
  /** With `alphaMode` or a surface base: the imported family, of which this is a variant. */
  readonly base?: AnyFamily;
  readonly genericFallbacks: GenericFallbacks;
  readonly pipelines: MaterialPipelines;
  readonly resolveDraw: typeof resolveDraw;
}

/** A material record whose `nextPass` has been resolved to a material. */
export interface LinkedMaterialRecord extends MaterialRecord {
  readonly nextPass?: AnyMaterial | undefined;
}

/** An imported shader. `Floats` types its `instance` params, for a renderer's setters. */
export interface Family<Params = UntypedParams, Floats = UntypedInstanceParams> extends AnyFamily {
  /** Creates a material. It shares the family's pipelines, so it compiles nothing. */
  material(values?: Values<Params>): Material<Params, Floats>;
}

/** A material without its param types, as a renderer uses it. */
export interface AnyMaterial {
  readonly family: AnyFamily;
  readonly record: LinkedMaterialRecord;
  /** The mesh kinds that a prewarm compiles it for. */
  readonly meshes: readonly MeshKind[];
  /** The header and params of its param block (see `param-block.ts`). Only `set()` writes it. */
  readonly words: Uint32Array;
  /** For a result of `withDrawTextures()`: the material whose param block it shares. */
  readonly base?: AnyMaterial;
  get(name: string): unknown;
  /** Frees its param block and textures in every runtime. Drawing it again reallocates them. */
  dispose(): void;
}

export interface Material<Params = UntypedParams, Floats = UntypedInstanceParams>
  extends Omit<AnyMaterial, "get"> {
  /** Type-only, never set: carries the type of the shader's `instance` params. */
  readonly floats?: Floats;
  /** The material that is drawn after this one on the same mesh. Clones share it. */
  readonly nextPass: Material | undefined;
  /**
   * Changes params and textures from the next frame on. With an unknown name, a wrong type or a
   * value out of range, the call changes nothing and is reported. NaN and infinities throw.
   */
  set(values: Values<Params>): void;
  get<Name extends keyof Params>(name: Name): StoredValue<Params[Name]>;
  /** Creates a material with the same values and draw state. It compiles nothing. */
  clone(): Material<Params, Floats>;
  /**
   * Returns a derived material that overrides the `drawTexture` slots and shares every other value,
   * including later changes. The same `textures` return the same derived material.
   */
  withDrawTextures(textures: Values<TextureParams<Params>>): Material<Params, Floats>;
}

/** A `kind: post` shader with its values: a material that cannot be assigned to a mesh. */
export interface ScreenEffect<Params = UntypedParams>
  extends Omit<Material<Params>, "floats" | "nextPass" | "clone" | "withDrawTextures"> {
  /** Type-only, never set: distinguishes an effect from a surface material. */
  readonly isEffect?: true;
  clone(): ScreenEffect<Params>;
}

/** An imported `kind: post` shader. */
export interface EffectFamily<Params = UntypedParams> extends AnyFamily {
  /** Creates an effect. It shares the family's pipeline, so it compiles nothing. */
  material(values?: Values<Params>): ScreenEffect<Params>;
}

/** A material and the mesh kinds that use it. `meshes` defaults to the material file's list. */
export type MaterialUse = readonly [material: AnyMaterial, meshes?: readonly MeshKind[]];

/** The materials that a level draws. */
export interface SceneManifest {
  readonly name: string;
  /** Sorted by distance from the start camera, nearest first. */
  readonly uses: readonly MaterialUse[];
  /** In file order. `uses` includes them too. */
  readonly screenEffects?: readonly AnyMaterial[];
}

/** An imported `*.scene.json`, or the scene of a pack. */
export interface DisposableScene extends SceneManifest {
  /**
   * Frees the textures, param blocks and pipelines of its materials, except those that another scene
   * lists or a mesh uses. A prewarm that names the scene loads it again.
   */
  dispose(): void;
}

/**
 * - `params`: `words` has changed.
 * - `texture`: the texture slot named by the watcher's `slot` argument has been set.
 * - `reset`: the material was disposed or has new records, so all cached state for it is invalid.
 * - `base`: the material's `base` has new records, with the same texture slots.
 */
export type MaterialChange = "params" | "texture" | "reset" | "base";

export type MaterialWatcher = (
  material: AnyMaterial,
  change: MaterialChange,
  slot?: string,
) => void;
