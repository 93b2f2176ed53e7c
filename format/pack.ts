/**
 * The JSON files of a pack, which `shaderkiln export` writes and `loadPack` reads. A pack contains
 * every chunk that its families use, so it depends on none from the release that loads it.
 */

import type { StoredFeature } from "./chunk.ts";
import type { FamilyRecord, MaterialRecord, StoredFallbackSurface } from "./record.ts";
import type { WgslModuleRecord } from "./wgsl-module.ts";

/** The directory of images. No other string in a record has this prefix. */
export const TEXTURES_DIRECTORY = "textures/";

export interface Checksummed {
  /** `hashText` of the JSON of all other keys. Also the file name, except for a manifest. */
  readonly hash: string;
}

/** `index.json` or `prewarm/<scene>.json`. Paths are relative to the exported directory. */
export interface PackManifest extends Checksummed {
  /** The version of the pack format. See `versions.ts`. */
  readonly format: number;
  readonly name: string;
  /** The pack's directory, as a relative URL. `parts` and textures resolve against it. */
  readonly base: string;
  /** The chunks file, followed by the files that contain the families and screen effects. */
  readonly parts: readonly string[];
  readonly shaders: Readonly<Record<string, PackedShader>>;
  readonly materials: Readonly<Record<string, PackedMaterial>>;
  /** The materials and shaders to prewarm, in order. */
  readonly draws: readonly string[];
}

/** The fields that differ between shader files that share a family. */
export interface PackedShader {
  /** The hash of its family. */
  readonly family: string;
  readonly name: string;
  readonly standIn?: StoredFallbackSurface;
}

export interface PackedMaterial extends MaterialRecord {
  /** A key of `shaders`. */
  readonly shader: string;
  /** A key of `shaders`: the stock module that `surface_base()` runs. */
  readonly surfaceBase?: string;
  /** A key of `materials`. */
  readonly nextPass?: string;
}

/** `<hash>.chunks.json`. Chunks are referenced by their index in `chunks`. */
export interface ChunksFile extends Checksummed {
  /** In topological order: each chunk follows its dependencies. */
  readonly chunks: readonly (readonly [name: string, code: string, uses: readonly number[]])[];
  /** Chunk indices by exported name. A single chunk is stored as a one-element list. */
  readonly shared: Readonly<Record<string, readonly number[]>>;
}

/** `<hash>.family.json` */
export interface FamilyFile extends Omit<FamilyRecord, "name" | "standIn" | "wrapper" | "code"> {
  readonly wrapper: readonly StoredFeature[];
  readonly code: readonly StoredFeature[];
}

/** `<hash>.bundle.json`: many families in one request. */
interface BundleFile extends Checksummed {
  readonly families: readonly FamilyFile[];
}

/** `screen/<hash>.json`: one scene's screen effects in order, and their families. */
export interface ScreenFile extends BundleFile {
  readonly effects: readonly PackedMaterial[];
}

/** `<hash>.modules.json`: the plain WGSL modules by path. Only `index.json` lists it. */
export interface ModulesFile extends Checksummed {
  readonly modules: Readonly<Record<string, WgslModuleRecord>>;
}

/** The files listed in a manifest's `parts`. */
export type PackParts = [ChunksFile, ...(FamilyFile | BundleFile | ScreenFile | ModulesFile)[]];
