/** Creates families, materials and a scene from a pack's verified files. */

import type { Chunk, Feature, StoredFeature } from "../../format/chunk.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import { formatMessage } from "../../format/messages.ts";
import { isModule } from "../../format/module.ts";
import {
  type ChunksFile,
  type FamilyFile,
  type PackedMaterial,
  type PackManifest,
  type PackParts,
  TEXTURES_DIRECTORY,
} from "../../format/pack.ts";
import type { MeshKindName } from "../../format/record.ts";
import { isExtendedSlot } from "../../format/texture-formats.ts";
import type { WgslModuleRecord } from "../../format/wgsl-module.ts";
import type { PassSource, ProgramSource } from "../bindings/types.ts";
import { defineFamily, defineMaterial, registerFamily } from "../materials/define.ts";
import type {
  AnyFamily,
  DisposableScene,
  Family,
  Material,
  MaterialUse,
  ScreenEffect,
} from "../materials/types.ts";
import { staticMesh } from "../meshes/static.ts";
import { getObjectId } from "../object-id.ts";
import { asNextPass } from "../ownership/next-pass.ts";
import { SceneState } from "../ownership/scene.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { retainMaterial } from "../registry.ts";
import type { TextureSupport } from "../textures/types.ts";
import { PackDefinitions } from "./definitions.ts";

/** Paths are relative to the exported directory. A path that was not loaded throws. */
export interface Pack {
  /** Everything loaded, in prewarm order. A `prewarm()` without arguments covers it too. */
  readonly scene: DisposableScene & { readonly screenEffects: readonly ScreenEffect[] };
  material(path: string): Material;
  /** Registers the family like an import does, so the next `prewarm()` compiles its pipelines. */
  family(path: string): Family;
  /** A `*.program.wgsl` or `kind: raw` file, for `program()`. */
  program(path: string): ProgramSource;
  /** A `kind: pass` file, for `customPass()`. */
  pass(path: string): PassSource;
  /** A plain WGSL module. Only the whole pack has them, because no scene lists one. */
  module(path: string): WgslModuleRecord;
  /**
   * Frees the textures, param blocks and pipelines of everything loaded, except what another pack or
   * a mesh uses. Loading the pack again creates new objects, with the files' values.
   */
  dispose(): void;
}

/** Imported lazily, so that only the mesh kinds that the pack uses are downloaded. */
const MESH_KIND_LOADERS: Readonly<Record<MeshKindName, () => Promise<MeshKind>>> = {
  static: async () => staticMesh,
  skinned: async () => (await import("../meshes/skinned.ts")).skinnedMesh,
  particles: async () => (await import("../meshes/particles.ts")).particlesMesh,
};

export async function definePack(
  manifest: PackManifest,
  parts: PackParts,
  baseUrl: string,
): Promise<Pack> {
  const definitions = new PackDefinitions();
  try {
    return await createPack(manifest, parts, baseUrl, definitions);
  } catch (error) {
    definitions.release();
    throw error;
  }
}

async function createPack(
  manifest: PackManifest,
  parts: PackParts,
  baseUrl: string,
  definitions: PackDefinitions,
): Promise<Pack> {
  const families = await defineFamilies(manifest, parts, baseUrl, definitions);
  const restoreMaterial = async (
    identity: unknown[],
    packed: PackedMaterial,
  ): Promise<Material> => {
    const family = await restoreFamilyVariant(packed, families);
    const { nextPass: nextPath } = packed;
    const nextPass = nextPath
      ? await restoreMaterial([nextPath], manifest.materials[nextPath] as PackedMaterial)
      : undefined;
    const meshes =
      packed.meshes && (await Promise.all(packed.meshes.map((name) => MESH_KIND_LOADERS[name]())));
    const record = {
      ...packed,
      nextPass: nextPass && asNextPass(nextPass),
      values: resolveTextureUrls(packed.values, baseUrl),
    };
    const key = [baseUrl, identity, packed, family.record.hash, nextPass && getObjectId(nextPass)];
    return definitions.acquire(key, () => defineMaterial(family, record, meshes));
  };
  const materials = new Map<string, Material>();
  for (const [path, packed] of Object.entries(manifest.materials)) {
    materials.set(path, await restoreMaterial([path], packed));
  }
  const screenEffects = await Promise.all(
    parts
      .flatMap((part) => ("effects" in part ? part.effects : []))
      .map((packed, index) => restoreMaterial([manifest.hash, index], packed)),
  );
  const { programs, passes } = await defineModules(families, baseUrl, definitions);
  const wgslModules = new Map(
    parts.flatMap((part) => ("modules" in part ? Object.entries(part.modules) : [])),
  );
  const getByPath = <Value>(map: Map<string, Value>, path: string): Value => {
    const value = map.get(path.normalize().replace(/^\.\//, ""));
    if (value) return value;
    throw new Error(formatMessage`"${path}" is not in "${manifest.name}" of ${baseUrl}`);
  };
  const drawnMaterials = manifest.draws.map(
    (path) => materials.get(path) ?? getByPath(families, path).defaults,
  );
  const uses = [...drawnMaterials, ...screenEffects].map((material): MaterialUse => [material]);
  const scene = new SceneState(
    { name: manifest.name, uses, screenEffects },
    {
      materials: [...materials.values(), ...[...families.values()].map(({ defaults }) => defaults)],
      onDispose: () => definitions.release(),
    },
  );
  return {
    scene: scene as DisposableScene as Pack["scene"],
    dispose: () => scene.dispose(),
    material: (path) => getByPath(materials, path),
    family(path) {
      const family = getByPath(families, path);
      retainMaterial(family.defaults);
      return registerFamily(family);
    },
    program: (path) => getByPath(programs, path),
    pass: (path) => getByPath(passes, path),
    module: (path) => getByPath(wgslModules, path),
  };
}

/** Imports the code of each kind of variant only if a material needs it. */
async function restoreFamilyVariant(
  { shader, surfaceBase, alphaMode }: PackedMaterial,
  families: ReadonlyMap<string, Family>,
): Promise<AnyFamily> {
  let family = families.get(shader) as AnyFamily;
  if (surfaceBase) {
    const { withSurfaceBase } = await import("../materials/surface-base.ts");
    family = withSurfaceBase(family, families.get(surfaceBase));
  }
  if (!alphaMode) return family;
  return (await import("../materials/alpha-mode.ts")).withAlphaMode(family, alphaMode);
}

async function defineFamilies(
  manifest: PackManifest,
  [chunks, ...parts]: PackParts,
  baseUrl: string,
  definitions: PackDefinitions,
): Promise<Map<string, Family>> {
  const restoreFeature = createFeatureRestorer(chunks);
  const files = parts.flatMap((part) =>
    "families" in part ? part.families : "modules" in part ? [] : part,
  );
  const byHash = new Map(files.map((file) => [file.hash, file]));
  const textures = await importTextureSupport(files);
  const globals = files.some((file) => file.globals)
    ? await import("../globals/index.ts")
    : undefined;
  const families = Object.entries(manifest.shaders).map(([path, packed]): [string, Family] => {
    const file = byHash.get(packed.family) as FamilyFile;
    const record = {
      ...file,
      ...packed,
      textures: resolveTextureUrls(file.textures, baseUrl),
      wrapper: file.wrapper.map(restoreFeature),
      code: file.code.map(restoreFeature),
    };
    return [
      path,
      definitions.acquire([baseUrl, path, packed], () =>
        defineFamily(globals?.declareGlobals(record) ?? record, file.textures && textures),
      ),
    ];
  });
  return new Map(families);
}

async function importTextureSupport(
  files: readonly FamilyFile[],
): Promise<TextureSupport | undefined> {
  const slots = files.flatMap((file) => decodeDeclarations(file).textures);
  if (slots.some(isExtendedSlot))
    return (await import("../textures/extended/index.ts")).extendedTextureSupport;
  return slots.length > 0 ? (await import("../textures/index.ts")).textureSupport : undefined;
}

/** Moves programs, raw materials and passes out of `families`, importing their code lazily. */
async function defineModules(
  families: Map<string, Family>,
  baseUrl: string,
  definitions: PackDefinitions,
): Promise<{ programs: Map<string, ProgramSource>; passes: Map<string, PassSource> }> {
  const programs = new Map<string, ProgramSource>();
  const passes = new Map<string, PassSource>();
  for (const [path, { record }] of families) {
    if (!isModule(record)) continue;
    const { definePass, defineProgram } = await import("../bindings/define.ts");
    const identity = [baseUrl, path, record.hash];
    if (record.kind === "pass")
      passes.set(
        path,
        definitions.acquire(identity, () => definePass(record)),
      );
    else
      programs.set(
        path,
        definitions.acquire(identity, () => defineProgram(record)),
      );
    families.delete(path);
  }
  return { programs, passes };
}

function createFeatureRestorer(file: ChunksFile): (feature: StoredFeature) => Feature {
  const chunks: Chunk[] = [];
  const getChunk = (index: number): Chunk => chunks[index] as Chunk;
  for (const [name, code, uses] of file.chunks) {
    chunks.push({ name, code, uses: uses.map(getChunk) });
  }
  const getSharedChunks = (name: string): Chunk[] => (file.shared[name] as number[]).map(getChunk);
  return (feature) =>
    typeof feature === "string"
      ? getSharedChunks(feature)
      : feature.map(({ name, code, siblings, imports }) => ({
          name,
          code,
          uses: [...siblings, ...imports.flatMap(getSharedChunks)],
        }));
}

/** Returns a copy of a record's `textures` or `values`, with `baseUrl` before each image path. */
function resolveTextureUrls<Data>(data: Data, baseUrl: string): Data {
  const resolveUrl = (_: string, value: unknown): unknown =>
    typeof value === "string" && value.startsWith(TEXTURES_DIRECTORY) ? baseUrl + value : value;
  return data && JSON.parse(JSON.stringify(data, resolveUrl));
}
