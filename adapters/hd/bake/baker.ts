/**
 * Keeps the baked maps of materials up to date. A change queues one bake after the current one,
 * unless one is already queued. A bake reads the values when it starts, so the last are baked.
 */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import { formatMessage } from "../../../format/messages.ts";
import type { RuntimeCore } from "../../../runtime/core.ts";
import type { AnyMaterial, MaterialChange } from "../../../runtime/materials/types.ts";
import { watchMaterials } from "../../../runtime/registry.ts";
import type { Runtime } from "../../../runtime/types.ts";
import { BakeRenderer, getMaxBakeSize } from "./bake-renderer.ts";
import type { BakedMaps } from "./maps.ts";

export interface BakerOptions {
  /** The width and height of the maps. Default: 256. */
  readonly size?: number;
  /** The minimum time between two bakes of one material, in milliseconds. Default: 250. */
  readonly interval?: number;
  /** Selects the materials whose bake pipelines `prewarm()` builds. Default: all it prewarms. */
  readonly draws?: (material: AnyMaterial) => boolean;
  /** Called after each completed bake, including the first. */
  readonly onBake?: (material: AnyMaterial, maps: BakedMaps) => void;
}

export interface Baker {
  /** Resolves to the maps for `material`'s current values, and rebakes on every later change. */
  bake(material: AnyMaterial): Promise<BakedMaps>;
  /** Stops tracking `material` and frees its maps. Disposing the material does the same. */
  release(material: AnyMaterial): void;
  /** Frees all maps. Disposing the runtime does the same. */
  dispose(): void;
}

interface BakeJob {
  readonly material: AnyMaterial;
  /** `material.words` at the last bake. A hot reload replaces that array; `dispose()` does not. */
  words: Uint32Array;
  maps?: BakedMaps;
  /** The most recently queued bake. */
  latestBake?: Promise<BakedMaps>;
  /** Whether `latestBake` has not started reading the material yet. */
  isQueued: boolean;
  /** The `performance.now()` time at which the last bake completed. */
  completedAt: number;
}

export function createBaker(runtime: Runtime, options: BakerOptions = {}): Baker {
  const { size = 256, interval = 250, draws, onBake } = options;
  const core = runtime as RuntimeCore;
  const maxSize = getMaxBakeSize(core.device.limits);
  if (!Number.isInteger(size) || size < 1 || size > maxSize) {
    throw new RangeError(
      formatMessage`createBaker(): size must be an integer in [1, ${maxSize}], got ${size}.`,
    );
  }
  const renderer = new BakeRenderer(core, size, draws);
  /** Keyed by base material, then by material: `withDrawTextures()` results share a base. */
  const jobs = new Map<AnyMaterial, Map<AnyMaterial, BakeJob>>();
  const getSiblingJobs = (material: AnyMaterial): Map<AnyMaterial, BakeJob> | undefined =>
    jobs.get(material.base ?? material);
  /** Serializes bakes. Settles when `renderer` is idle. */
  let bakeQueue: Promise<unknown> = Promise.resolve();

  function assertTracked(job: BakeJob): void {
    if (getSiblingJobs(job.material)?.get(job.material) === job) return;
    freeMaps(job);
    throw new Error(
      formatMessage`bake(): "${job.material.record.name}" was released before its bake completed.`,
    );
  }

  async function runBake(job: BakeJob): Promise<BakedMaps> {
    const { material } = job;
    assertTracked(job);
    job.isQueued = false;
    job.words = material.words;
    reportConstantInputs(core, material);
    job.maps = await renderer.bake(material, () => job.maps);
    job.completedAt = performance.now();
    assertTracked(job);
    return job.maps;
  }

  function enqueueBake(job: BakeJob): Promise<BakedMaps> {
    const runWhenReady = async (): Promise<BakedMaps> => {
      await waitUntil(job.completedAt + interval);
      const result = bakeQueue.then(() => runBake(job));
      bakeQueue = result.catch(() => {});
      return result;
    };
    job.isQueued = true;
    job.latestBake = (job.latestBake ?? Promise.resolve()).then(runWhenReady, runWhenReady);
    // A canceled or failed bake is reported only to callers of `bake()`.
    job.latestBake.then(
      (maps) => onBake?.(job.material, maps),
      () => {},
    );
    return job.latestBake;
  }

  function onMaterialChange(changed: AnyMaterial, change: MaterialChange): void {
    for (const job of getSiblingJobs(changed)?.values() ?? []) {
      const { material } = job;
      if (changed !== material && changed !== material.base) continue;
      if (change === "reset" && job.words === material.words) release(material);
      else if (!job.isQueued) enqueueBake(job);
    }
  }

  function freeMaps(job: BakeJob): void {
    for (const { texture } of Object.values(job.maps ?? {}) as BakedMaps["orm"][]) {
      // Destruction is deferred, because draws in the current frame may reference the texture.
      if (core.abortController.signal.aborted) texture?.destroy();
      else if (texture) core.invalidate(texture);
    }
    job.maps = undefined;
  }

  function release(material: AnyMaterial): void {
    const siblingJobs = getSiblingJobs(material);
    const job = siblingJobs?.get(material);
    if (job) freeMaps(job);
    if (siblingJobs?.delete(material) && siblingJobs.size === 0)
      jobs.delete(material.base ?? material);
  }

  const unwatch = watchMaterials(onMaterialChange);

  function dispose(): void {
    unwatch();
    core.abortController.signal.removeEventListener("abort", dispose);
    for (const siblingJobs of jobs.values()) siblingJobs.forEach(freeMaps);
    jobs.clear();
    renderer.dispose();
  }

  core.abortController.signal.addEventListener("abort", dispose);
  return {
    async bake(material) {
      const { kind, name } = material.family.record;
      if (kind) {
        throw new TypeError(
          formatMessage`bake(): "${name}" has \`kind: ${kind}\`, so it has no surface to bake.`,
        );
      }
      const siblingJobs = getOrInsertComputed(
        jobs,
        material.base ?? material,
        () => new Map<AnyMaterial, BakeJob>(),
      );
      const newJob = { material, words: material.words, isQueued: false, completedAt: -Infinity };
      const job = getOrInsertComputed(siblingJobs, material, (): BakeJob => newJob);
      return job.latestBake ?? enqueueBake(job);
    },
    release,
    dispose,
  };
}

/** Loops, because a timer can fire slightly early relative to `performance.now()`. */
async function waitUntil(time: number): Promise<void> {
  while (performance.now() < time) {
    await new Promise((resolve) => setTimeout(resolve, time - performance.now()));
  }
}

function reportConstantInputs(runtime: Runtime, { family: { record } }: AnyMaterial): void {
  if (!record.frozen) return;
  const message = formatMessage`the bake uses constant values for these inputs: ${record.frozen.join(", ")}`;
  runtime.report("render.hd.user-rt-static", record.name, message);
}
