/**
 * Converts a project's builds to the files of a pack, in this order: textures and families, shared
 * chunks, a manifest per scene, and the index. The output is deterministic.
 */

import { findSharedCode } from "../compiler/record/shared.ts";
import {
  type DrawDescriptor,
  listPipelines,
  type PipelineVariant,
} from "../compiler/scene/pipelines.ts";
import { SOURCE_KINDS } from "../compiler/source-kinds.ts";
import type { Chunk } from "../format/chunk.ts";
import { isModule } from "../format/module.ts";
import type {
  ChunksFile,
  FamilyFile,
  ModulesFile,
  PackedMaterial,
  PackedShader,
  PackManifest,
  ScreenFile,
} from "../format/pack.ts";
import { applySurfaceBase } from "../format/surface-base.ts";
import { READABLE_VERSIONS } from "../format/versions.ts";
import type { WgslModuleRecord } from "../format/wgsl-module.ts";
import {
  collectBuilds,
  type MaterialOutput,
  type SceneOutput,
  type ShaderOutput,
  type SourceBuild,
} from "../project/build.ts";
import type { CachedFileSystem } from "../project/file-system/cached-file-system.ts";
import { mapFamilyTextures, mapMaterialTextures } from "../project/textures.ts";
import { PackFiles } from "./files.ts";
import { assignSceneFileNames, getPackKey } from "./names.ts";
import type { PackFile } from "./publish.ts";

export interface PackContents {
  readonly files: readonly PackFile[];
  readonly families: number;
  /** The pipelines of the entire pack. */
  readonly pipelines: readonly PipelineVariant[];
  readonly scenes: readonly {
    readonly file: string;
    readonly pipelines: readonly PipelineVariant[];
  }[];
}

/** A material or shader entry of a manifest. */
interface PackedDraw {
  readonly key: string;
  readonly family: FamilyFile;
  readonly shader: readonly [key: string, packed: PackedShader];
  readonly material?: PackedMaterial;
  readonly surfaceBase?: PackedDraw | undefined;
  readonly nextPass?: PackedDraw | undefined;
}

/** `builds` must have no errors, and must include their transitive dependencies. */
export function createPackContents(
  fileSystem: CachedFileSystem,
  builds: readonly SourceBuild[],
): PackContents {
  const files = new PackFiles(fileSystem);
  const draws = new Map<string, PackedDraw>();
  const scenes = new Map<string, SceneOutput>();
  const modules: [string, WgslModuleRecord][] = [];
  for (const [key, { kind, name, output }] of sortInPackOrder(fileSystem, builds)) {
    if (!output) continue;
    if (kind === "shader" || kind === "program") draws.set(name, packShader(key, output, files));
    else if (kind === "material") draws.set(name, packMaterial(key, output, draws, files));
    else if (kind === "scene") scenes.set(key, output);
    else if (kind === "module") modules.push([key, { ...output, name: key }]);
  }
  linkNextPasses(draws, builds);
  const allDraws = [...draws.values()];
  const families = [...new Set(allDraws.map(({ family }) => family))];
  const chunks = files.addWithChecksum(packChunks(families), (hash) => `${hash}.chunks.json`).name;

  const sceneFiles = assignSceneFileNames([...scenes.keys()]);
  const sceneManifests = Array.from(scenes, ([key, scene]) => {
    const sceneDraws = scene.draws.map((name) => draws.get(name) as PackedDraw);
    const effects = scene.screenEffects.map((effect) => packMaterial(key, effect, draws, files));
    const pipelines = listPipelines([...sceneDraws, ...effects].map(toDrawDescriptor));
    return {
      file: sceneFiles.get(key) as string,
      pipelines,
      manifest: createManifest(scene.name, "../", sceneDraws, effects, chunks, files),
    };
  });
  const indexDraws = excludeShadersWithMaterials(allDraws);
  const index = createManifest("index", "./", indexDraws, [], chunks, files);
  for (const { file, manifest, pipelines } of sceneManifests) {
    files.addWithChecksum({ ...manifest, pipelines }, () => file);
  }
  const parts = [...index.parts, ...packModules(modules, files)];
  files.addWithChecksum(
    { ...index, parts, scenes: Object.fromEntries(sceneFiles) },
    () => "index.json",
  );

  const hashes = new Set(families.map(({ hash }) => hash));
  return {
    files: files.all,
    families: hashes.size,
    pipelines: listPipelines(indexDraws.map(toDrawDescriptor)),
    scenes: sceneManifests,
  };
}

/** Sorts by source kind and then by key, so the order does not depend on the file system. */
function sortInPackOrder(
  fileSystem: CachedFileSystem,
  builds: readonly SourceBuild[],
): [key: string, build: SourceBuild][] {
  const keyed = builds.map((build): [string, SourceBuild] => [
    getPackKey(fileSystem, build.name),
    build,
  ]);
  keyed.sort(([a], [b]) => (a < b ? -1 : 1));
  return SOURCE_KINDS.flatMap((kind) => keyed.filter(([, build]) => build.kind === kind));
}

function packShader(
  key: string,
  { record }: Pick<ShaderOutput, "record">,
  files: PackFiles,
): PackedDraw {
  const { name, hash: _, standIn, ...contents } = mapFamilyTextures(record, files.addTexture);
  const family = files.addFamily(contents);
  return { key, family, shader: [key, { family: family.hash, name: name.normalize(), standIn }] };
}

function packMaterial(
  key: string,
  output: MaterialOutput,
  draws: ReadonlyMap<string, PackedDraw>,
  files: PackFiles,
): PackedDraw {
  const { family, shader } = draws.get(output.shader) as PackedDraw;
  const record = mapMaterialTextures(output.record, files.addTexture);
  const surfaceBase = output.surfaceBase ? draws.get(output.surfaceBase) : undefined;
  const material = {
    shader: shader[0],
    ...(surfaceBase && { surfaceBase: surfaceBase.key }),
    ...record,
    name: record.name.normalize(),
  };
  return { key, family, shader, material, surfaceBase };
}

/** Runs after all materials are packed, because a `nextPass` can follow its user in pack order. */
function linkNextPasses(draws: Map<string, PackedDraw>, builds: readonly SourceBuild[]): void {
  for (const { kind, name, output } of collectBuilds(builds)) {
    const nextPass = kind === "material" && output?.nextPass && draws.get(output.nextPass);
    if (!nextPass) continue;
    const draw = draws.get(name) as Required<PackedDraw>;
    draws.set(name, { ...draw, material: { ...draw.material, nextPass: nextPass.key }, nextPass });
  }
}

function toDrawDescriptor({ family, material, surfaceBase, nextPass }: PackedDraw): DrawDescriptor {
  return {
    family: applySurfaceBase(family, surfaceBase?.family),
    material,
    nextPass: nextPass && toDrawDescriptor(nextPass),
  };
}

function listPasses(draw: PackedDraw): PackedDraw[] {
  return [draw, ...(draw.nextPass ? listPasses(draw.nextPass) : [])];
}

/** A shader's default material is prewarmed only if no material file uses the shader. */
function excludeShadersWithMaterials(draws: readonly PackedDraw[]): PackedDraw[] {
  const usedShaderKeys = new Set(
    draws.flatMap(({ material }) => [material?.shader, material?.surfaceBase]),
  );
  return draws.filter(({ key }) => !usedShaderKeys.has(key));
}

function createManifest(
  name: string,
  base: string,
  draws: readonly PackedDraw[],
  effects: readonly PackedDraw[],
  chunks: string,
  files: PackFiles,
): Omit<PackManifest, "hash"> {
  const passes = draws.flatMap(listPasses);
  const shaders = passes.flatMap((pass) => [pass, pass.surfaceBase ?? []].flat());
  const materials = passes.flatMap(({ key, material }) => (material ? [[key, material]] : []));
  return {
    format: READABLE_VERSIONS.pack.max,
    name: name.normalize(),
    base,
    parts: [
      chunks,
      ...files.getPartNames(shaders.map(({ family }) => family)),
      ...packEffects(effects, files),
    ],
    shaders: Object.fromEntries([...shaders, ...effects].map(({ shader }) => shader)),
    materials: Object.fromEntries(materials),
    draws: draws.filter(({ family }) => !isModule(family)).map(({ key }) => key),
  };
}

/** Adds a file with a scene's screen effects and returns its name, or `[]` without effects. */
function packEffects(effects: readonly PackedDraw[], files: PackFiles): string[] {
  if (effects.length === 0) return [];
  const contents: Omit<ScreenFile, "hash"> = {
    effects: effects.flatMap(({ material }) => material ?? []),
    families: [...new Set(effects.map(({ family }) => family))],
  };
  return [files.addWithChecksum(contents, (hash) => `screen/${hash}.json`).name];
}

/** Adds a file with the plain WGSL modules and returns its name, or `[]` without modules. */
function packModules(modules: readonly [string, WgslModuleRecord][], files: PackFiles): string[] {
  if (modules.length === 0) return [];
  const contents: Omit<ModulesFile, "hash"> = { modules: Object.fromEntries(modules) };
  return [files.addWithChecksum(contents, (hash) => `${hash}.modules.json`).name];
}

/** Collects only the shared WGSL chunks that are reachable from `families`. */
function packChunks(families: readonly FamilyFile[]): Omit<ChunksFile, "hash"> {
  const names = families
    .flatMap(({ wrapper, code }) => [...wrapper, ...code])
    .flatMap((feature) =>
      typeof feature === "string" ? feature : feature.flatMap(({ imports }) => imports),
    );
  const chunks: ChunksFile["chunks"][number][] = [];
  const chunkIndices = new Map<Chunk, number>();
  const getChunkIndex = (chunk: Chunk): number =>
    chunkIndices.getOrInsertComputed(chunk, () => {
      // Only user-authored chunks refer to other chunks by name, so these are all `Chunk` objects.
      const uses = (chunk.uses as readonly Chunk[]).map(getChunkIndex);
      return chunks.push([chunk.name, chunk.code, uses]) - 1;
    });
  const shared = [...new Set(names)]
    .sort()
    .map((name) => [name, [findSharedCode(name) ?? []].flat().map(getChunkIndex)]);
  return { chunks, shared: Object.fromEntries(shared) };
}
