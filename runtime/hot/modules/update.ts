/**
 * The hot update of plain WGSL modules. Pipelines and bind groups are created again from their
 * declarations, while the modules, codecs and buffers briefly have their new contents. That is
 * synchronous, so no frame sees those contents before the commit.
 */

import { formatMessage } from "../../../format/messages.ts";
import type { WgslModuleRecord } from "../../../format/wgsl-module.ts";
import { createBindGroup } from "../../modules/bind-groups.ts";
import type { BufferState } from "../../modules/buffers.ts";
import type { PipelineState, PipelineVersion } from "../../modules/pipelines.ts";
import type { Codec } from "../../modules/types.ts";
import type { PipelineEntry } from "../../pipelines/cache.ts";
import { registry } from "../../registry.ts";
import type { HotUpdate } from "../transaction.ts";
import { migrateBuffer } from "./migration.ts";
import {
  listBindGroups,
  listModuleRuntimes,
  listPipelines,
  liveBuffers,
  usesModule,
} from "./objects.ts";

export interface ModuleExports {
  readonly module: WgslModuleRecord;
  readonly codecs: Record<string, Codec>;
}

/** New values for some properties of a live object. */
type Patch = readonly [target: object, properties: object];

/** What an edit changes, and what must be created again because of it. */
interface Change {
  readonly modules: readonly WgslModuleRecord[];
  readonly buffers: ReadonlySet<unknown>;
  readonly patches: readonly Patch[];
}

/** The new contents of each live module whose edit has not reached a transaction. */
export const pendingEdits: Map<ModuleExports, ModuleExports> = new Map();

/**
 * An edit of a shared file arrives as one update per module. If they share a buffer, none may be
 * valid alone, so an edit that does not fit the live objects stays pending for the next to include.
 */
export async function createModulesUpdate(live: ModuleExports): Promise<HotUpdate | undefined> {
  const edit = pendingEdits.get(live);
  if (!edit) return undefined;
  const ownEdit = new Map([[live, edit]]);
  return pendingEdits.size > 1
    ? createUpdate(new Map(pendingEdits)).catch(() => createUpdate(ownEdit))
    : createUpdate(ownEdit);
}

async function createUpdate(edits: ReadonlyMap<ModuleExports, ModuleExports>): Promise<HotUpdate> {
  const change = await createChange(edits);
  const stagedVersions = new Set(listPipelines().map(({ version }) => version));
  const declareVersions = (): Map<PipelineState, PipelineVersion> => {
    const versions = new Map<PipelineState, PipelineVersion>();
    for (const pipeline of listPipelines()) {
      if (!change.modules.some((module) => usesModule(pipeline, module))) continue;
      const version = pipeline.declareVersion();
      versions.set(pipeline, version);
      stagedVersions.add(version);
    }
    return versions;
  };
  const dispose = (): void => evictVersions(stagedVersions);
  try {
    await throwValidationError(() =>
      withPatches(change.patches, () => {
        const versions = declareVersions();
        checkForeignGroups(versions);
        createBindGroupPatches(versions, change);
      }),
    );
  } catch (error) {
    dispose();
    throw error;
  }
  for (const [live, edit] of edits) if (pendingEdits.get(live) === edit) pendingEdits.delete(live);
  return {
    startPipelines: () =>
      Array.from(withPatches(change.patches, declareVersions).values(), (version) => {
        const entry = getEntry(version);
        version.runtime.cache.startCompilation(entry);
        return entry;
      }),
    commit() {
      applyPatches(change.patches);
      const versions = declareVersions();
      applyPatches(createBindGroupPatches(versions, change));
      for (const [pipeline, version] of versions) pipeline.version = version;
      for (const core of registry.runtimes) core.invalidate();
    },
    dispose,
  };
}

async function createChange(edits: ReadonlyMap<ModuleExports, ModuleExports>): Promise<Change> {
  const patches: Patch[] = [];
  const changedCodecs = new Map<Codec, Codec>();
  for (const [live, edit] of edits) {
    patches.push([live.module, edit.module]);
    for (const [name, codec] of Object.entries(edit.codecs)) {
      const liveCodec = Object.hasOwn(live.codecs, name) && live.codecs[name];
      if (!liveCodec) patches.push([live.codecs, { [name]: codec }]);
      else if (serializeType(liveCodec) !== serializeType(codec)) {
        patches.push([liveCodec, { array: undefined, ...codec }]);
        changedCodecs.set(liveCodec, codec);
      }
    }
  }
  const buffers = new Set<BufferState>();
  for (const buffer of liveBuffers.list()) {
    const codec = changedCodecs.get(buffer.codec);
    const contents = codec && (await migrateBuffer(buffer, codec));
    if (!contents) continue;
    buffers.add(buffer);
    patches.push([buffer, contents]);
  }
  return { modules: Array.from(edits.keys(), ({ module }) => module), buffers, patches };
}

function serializeType({ layout, size, usage }: Codec): string {
  return JSON.stringify([layout, size, usage]);
}

function applyPatches(patches: readonly Patch[]): void {
  for (const [target, properties] of patches) Object.assign(target, properties);
}

function withPatches<Result>(patches: readonly Patch[], callback: () => Result): Result {
  const inversePatches = patches.map(([target, properties]): Patch => {
    const previous = Object.keys(properties).map((key) => [key, Reflect.get(target, key)]);
    return [target, Object.fromEntries(previous)];
  });
  applyPatches(patches);
  try {
    return callback();
  } finally {
    applyPatches(inversePatches);
  }
}

function createBindGroupPatches(
  versions: ReadonlyMap<PipelineState, PipelineVersion>,
  { buffers }: Change,
): Patch[] {
  return listBindGroups()
    .filter(
      ({ pipeline, resources }) =>
        versions.has(pipeline) || Object.values(resources).some((value) => buffers.has(value)),
    )
    .map((state) => {
      const { pipeline, group, resources } = state;
      const version = versions.get(pipeline) ?? pipeline.version;
      return [state, { bindGroup: createBindGroup(version, group, resources) }];
    });
}

/**
 * A pipeline that has created no bind group for one of its groups uses another pipeline's, or the
 * application's own. Throws if that would no longer match.
 */
function checkForeignGroups(versions: ReadonlyMap<PipelineState, PipelineVersion>): void {
  const bindGroups = listBindGroups();
  const getNextLayouts = (pipeline: PipelineState): readonly GPUBindGroupLayout[] =>
    (versions.get(pipeline) ?? pipeline.version).request.layouts;
  for (const pipeline of listPipelines()) {
    const { name, layouts } = pipeline.version.request;
    for (const [group, nextLayout] of getNextLayouts(pipeline).entries()) {
      const creators = bindGroups
        .filter((bindGroup) => bindGroup.group === group)
        .map((bindGroup) => bindGroup.pipeline);
      if (creators.includes(pipeline)) continue;
      const candidateLayouts = creators
        .filter(({ version }) => version.request.layouts[group] === layouts[group])
        .map((creator) => getNextLayouts(creator)[group]);
      const expectedLayouts = candidateLayouts.length > 0 ? candidateLayouts : [layouts[group]];
      if (expectedLayouts.includes(nextLayout)) continue;
      throw new Error(
        formatMessage`group ${group} of ${name} no longer matches its bind group, which requires a page reload`,
      );
    }
  }
}

async function throwValidationError(callback: () => void): Promise<void> {
  const devices = new Set(listModuleRuntimes().map(({ device }) => device));
  let pendingErrors: Promise<GPUError | null>[];
  for (const device of devices) device.pushErrorScope("validation");
  try {
    callback();
  } finally {
    pendingErrors = Array.from(devices, (device) => device.popErrorScope());
  }
  const error = (await Promise.all(pendingErrors)).find((error) => error !== null);
  if (error) throw new Error(error.message);
}

function getEntry({ runtime, request }: PipelineVersion): PipelineEntry {
  return runtime.cache.declarePipeline(request);
}

/** Removes the pipelines of `versions` that no live pipeline has, and their shader modules. */
function evictVersions(versions: ReadonlySet<PipelineVersion>): void {
  const liveVersions = listPipelines().map(({ version }) => version);
  const liveEntries = new Set(liveVersions.map(getEntry));
  const liveCodes = new Set(liveVersions.flatMap(listCodes));
  const staleVersions = [...versions].filter((version) => !liveEntries.has(getEntry(version)));
  for (const version of staleVersions) version.runtime.declaredPipelines.delete(getEntry(version));
  for (const version of staleVersions) {
    for (const code of listCodes(version))
      if (!liveCodes.has(code)) version.runtime.cache.modules.delete(code);
  }
}

function listCodes({ request: { code, fragmentCode = code } }: PipelineVersion): string[] {
  return [code, fragmentCode];
}
