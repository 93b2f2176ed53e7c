/**
 * Adds fallbacks to new records. This needs the shader's typed AST, which is too large to retain
 * for every shader, so only the most recent are cached, and the others are recompiled on demand.
 */

import { createFallbackEvaluator } from "../../compiler/fallback/fallback.ts";
import type { Family } from "../../compiler/family.ts";
import { BUILTIN_TEXTURES } from "../../compiler/paths.ts";
import { stockFamily } from "../../compiler/stock/modules.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import type { StoredFallbackSurface } from "../../format/record.ts";
import {
  type DrawRecords,
  getDrawRecords,
  getShaderBuild,
  getSurfaceBaseBuild,
  type SourceBuild,
} from "../build.ts";
import type { ImageUse, ThumbnailCache } from "./thumbnails.ts";

/** Bounds of the family cache's capacity. Each entry takes several hundred kilobytes. */
const MIN_CACHE_CAPACITY = 4;
const MAX_CACHE_CAPACITY = 1024;

interface FamilyCacheEntry {
  readonly family: Family;
  /** By the name of the surface base, or `undefined` for materials without one. */
  readonly evaluators: Map<string | undefined, ReturnType<typeof createFallbackEvaluator>>;
}

/** Returns `undefined` if the shader's files have changed and it no longer compiles. */
type RecompileShader = (shader: SourceBuild) => Family | undefined;

export class FallbackGenerator {
  readonly thumbnails: ThumbnailCache;
  /** Keyed by shader build, in insertion order. */
  readonly #familyCache = new Map<SourceBuild, FamilyCacheEntry>();
  /** Grows with each cache miss, so it stays small if the caller groups materials by shader. */
  #capacity = MIN_CACHE_CAPACITY;
  readonly #recompileShader: RecompileShader;

  constructor(thumbnails: ThumbnailCache, recompileShader: RecompileShader) {
    this.thumbnails = thumbnails;
    this.#recompileShader = recompileShader;
  }

  cacheFamily(shader: SourceBuild, family: Family): FamilyCacheEntry {
    const entry = { family, evaluators: new Map() };
    this.#familyCache.set(shader, entry);
    for (const oldest of this.#familyCache.keys()) {
      if (this.#familyCache.size <= this.#capacity) break;
      this.#familyCache.delete(oldest);
    }
    return entry;
  }

  getFamilyEntry(shader: SourceBuild): FamilyCacheEntry | undefined {
    const entry = this.#familyCache.get(shader);
    if (entry) return entry;
    this.#capacity = Math.min(this.#capacity + 1, MAX_CACHE_CAPACITY);
    const family = this.#recompileShader(shader);
    return family && this.cacheFamily(shader, family);
  }

  /**
   * Returns the images of `builds` that are not decoded yet. Decoding also detects corrupt pixel
   * data, so this includes the images of builds that have no fallback.
   */
  findMissingImages(builds: readonly SourceBuild[]): ImageUse[] {
    return builds
      .flatMap(listImageUses)
      .filter(({ name, texels }) => !this.thumbnails.get(name, texels));
  }

  /**
   * Sets the `standIn` key in the record of each shader and material in `builds`. Stops at the
   * first shader that no longer compiles, and returns it.
   */
  addFallbacks(builds: readonly SourceBuild[]): SourceBuild | undefined {
    const byShader = Map.groupBy(
      builds.filter(hasFallback),
      (build) => getShaderBuild(build) ?? build,
    );
    for (const [shader, group] of byShader) {
      const entry = this.getFamilyEntry(shader);
      if (!entry) return shader;
      for (const build of group) {
        const { family, material } = getDrawRecords(build) as DrawRecords;
        const computeFallback = entry.evaluators.getOrInsertComputed(
          getSurfaceBaseBuild(build)?.name,
          (baseName) => {
            const base = baseName ? stockFamily(baseName) : undefined;
            return createFallbackEvaluator(entry.family, this.thumbnails.get, base);
          },
        );
        const record: { standIn?: StoredFallbackSurface } = material ?? family;
        record.standIn = computeFallback(material?.values, material?.samplers);
      }
    }
    return undefined;
  }
}

/** Only surface shaders and their materials have a fallback. */
function hasFallback(build: SourceBuild): boolean {
  const family = getDrawRecords(build)?.family;
  return family !== undefined && !family.kind;
}

function listImageUses(build: SourceBuild): ImageUse[] {
  if (build.kind !== "scene") return listRecordImageUses(getDrawRecords(build));
  return (build.output?.screenEffects ?? []).flatMap(({ shader, record }) => {
    const shaderRecords = getDrawRecords(build.uses.find(({ name }) => name === shader));
    return listRecordImageUses(shaderRecords && { ...shaderRecords, material: record });
  });
}

function listRecordImageUses(records: ReturnType<typeof getDrawRecords>): ImageUse[] {
  const { family = {}, material } = records ?? {};
  const values = material?.values ?? {};
  return decodeDeclarations(family).textures.flatMap(({ name, texels, default: defaultValue }) => {
    const layers = [Object.hasOwn(values, name) ? values[name] : defaultValue].flat() as string[];
    const files = layers.filter((layer) => !BUILTIN_TEXTURES.includes(layer));
    return files.map((file) => ({ name: file, texels }));
  });
}
