/**
 * Applies hot updates, one at a time, each as a transaction:
 *
 * 1. Prepare: every runtime compiles the new version's pipelines and loads its textures, while the
 *    old version keeps drawing.
 * 2. Commit: if every pipeline compiled, the live objects switch atomically, between two frames.
 * 3. Evict: the pipelines of the replaced version, or of the failed one, leave the cache.
 */

import { formatMessage } from "../../format/messages.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { RuntimeCore } from "../core.ts";
import { listRecordVariants } from "../materials/family-variants.ts";
import type { PipelineEntry } from "../pipelines/cache.ts";
import { evictPipelines } from "../pipelines/eviction.ts";
import { registry, reportToAllRuntimes } from "../registry.ts";
import { getLiveShaderRecords } from "./live-objects.ts";
import { listModuleRuntimes } from "./modules/objects.ts";

export interface HotUpdate {
  /** The shader records that draw before and after `commit`. Without them, nothing is evicted. */
  readonly shaders?: { readonly previous: FamilyRecord; readonly next: FamilyRecord };
  /** Requests the new version's textures and returns its pipelines. It may run several times. */
  prepare?(core: RuntimeCore): PipelineEntry[];
  /** Starts and returns pipelines that belong to no material, in any kind of runtime. */
  startPipelines?(): PipelineEntry[];
  commit(): void;
  /** Frees what `prepare` allocated, whether or not the update was committed. */
  dispose?(): void;
}

/** Runs when dequeued, so it sees every earlier commit. Returns `undefined` if nothing changes. */
type UpdateFactory = () => HotUpdate | undefined | Promise<HotUpdate | undefined>;

const pendingUpdates = new Map<unknown, UpdateFactory>();
let queue: Promise<void> = Promise.resolve();
let failureCount = 0;

/** Replaces a waiting update with the same `key`. `name` is the subject of the failure report. */
export function enqueueUpdate(key: unknown, name: string, createUpdate: UpdateFactory): void {
  const isQueued = pendingUpdates.has(key);
  pendingUpdates.set(key, createUpdate);
  if (isQueued) return;
  queue = queue
    .then(async () => {
      const createLatestUpdate = pendingUpdates.get(key);
      pendingUpdates.delete(key);
      const update = await createLatestUpdate?.();
      return update && runTransaction(update);
    })
    .catch((error: Error) => reportFailure(name, error.message));
}

/** Resolves when every queued update has been applied or has failed. */
export function reloaded(): Promise<void> {
  return queue;
}

/** Uses a unique key per failure, to bypass the reporter's deduplication by subject. */
export function reportFailure(name: string, reason: string): void {
  const message = formatMessage`the last good version still draws: ${reason}`;
  const report = ["render.shader.reload-failed", name, message, `${failureCount++}`] as const;
  const runtimes = new Set([...registry.runtimes, ...listModuleRuntimes()]);
  if (runtimes.size === 0) reportToAllRuntimes(...report);
  for (const runtime of runtimes) runtime.report(...report);
}

async function runTransaction(update: HotUpdate): Promise<void> {
  let staleRecord = update.shaders?.next;
  try {
    await prepareAndCommit(update);
    staleRecord = update.shaders?.previous;
  } finally {
    update.dispose?.();
    if (staleRecord)
      for (const core of registry.runtimes)
        evictPipelines(core, new Set(listRecordVariants(staleRecord)), getLiveShaderRecords());
  }
}

/** Throws the first pipeline error. Loops to cover what was first drawn while it waited. */
async function prepareAndCommit(update: HotUpdate): Promise<void> {
  for (;;) {
    const entries = [
      ...[...registry.runtimes].flatMap((core) => startLoads(core, update)),
      ...(update.startPipelines?.() ?? []),
    ];
    const wereAllCompiled = entries.every((entry) => entry.pipeline);
    await Promise.all([
      ...entries.map((entry) => entry.done),
      ...[...registry.runtimes].flatMap((core) => [
        ...(core.materialBindGroups.textures?.pending ?? []),
      ]),
    ]);
    const failedEntry = entries.find((entry) => entry.error !== undefined);
    if (failedEntry) throw new Error(failedEntry.error);
    // A running prewarm was planned with the old records, so the commit must wait for it.
    const prewarms = [...registry.runtimes].flatMap((core) => [...core.pendingPrewarms]);
    if (wereAllCompiled && prewarms.length === 0) return update.commit();
    await Promise.allSettled(prewarms);
  }
}

function startLoads(core: RuntimeCore, update: HotUpdate): PipelineEntry[] {
  core.activeLoadCount++;
  try {
    const entries = update.prepare?.(core) ?? [];
    core.materialBindGroups.textures?.load();
    for (const entry of entries) core.cache.startCompilation(entry);
    return entries;
  } finally {
    core.activeLoadCount--;
  }
}
