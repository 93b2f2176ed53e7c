/** Keeps a renderer's GPU objects for a source in step with its record, which hot reload replaces. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ModuleRecord } from "../../format/module.ts";
import type { PipelineHandle } from "../pipelines/types.ts";
import type { AnyModuleSource } from "./types.ts";

export interface VersionTracker<Version> {
  /** Declares the pipeline of the source's current record, without starting its compilation. */
  declareLatest(): Version;
  /** Starts compiling the current version, and returns the last version that has compiled. */
  get(): Version | undefined;
}

export function createVersionTracker<
  Version extends { readonly pipeline: PipelineHandle<unknown> },
>(
  source: AnyModuleSource,
  createVersion: (record: ModuleRecord) => Version,
): VersionTracker<Version> {
  const versions = new WeakMap<ModuleRecord, Version>();
  let lastCompiled: Version | undefined;
  const createLatest = (): Version => createVersion(source.record);
  const declareLatest = (): Version => getOrInsertComputed(versions, source.record, createLatest);
  return {
    declareLatest,
    get() {
      const latest = declareLatest();
      if (latest.pipeline.get()) lastCompiled = latest;
      return lastCompiled;
    },
  };
}
