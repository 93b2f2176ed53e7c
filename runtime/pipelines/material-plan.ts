/** Plans a prewarm of materials: their pipelines in each pass, their fallbacks and their textures. */

import { FAMILY_COUNT_WARNING_THRESHOLD } from "../../format/limits.ts";
import { formatMessage } from "../../format/messages.ts";
import type { RuntimeCore } from "../core.ts";
import { listMaterialPasses } from "../materials/material-passes.ts";
import type { AnyMaterial, MaterialUse } from "../materials/types.ts";
import type { SceneState } from "../ownership/scene.ts";
import { registry, retainMaterial } from "../registry.ts";
import { hasCustomState, hasTextures } from "../support/flags.ts";
import type { PrewarmOptions } from "../types.ts";
import type { PipelineEntry } from "./cache.ts";
import type { MaterialPass } from "./pass.ts";
import type { PrewarmJob, PrewarmPlan, YieldFunction } from "./prewarm.ts";
import type { MeshKind } from "./types.ts";
import { submitWarmupDraw } from "./warmup-draw.ts";

/** Lists scenes first, because their materials are sorted by distance from the camera. */
function collectPrewarmItems(
  core: RuntimeCore,
  options: PrewarmOptions,
): (MaterialUse | Promise<unknown>)[] {
  // Hooks run before planning, because they may add passes. A view that gains a stencil buffer also
  // replaces its hooks, so this iterates over the live set.
  const hookItems = Array.from(core.prewarmHooks, (hook) => [...hook(options)]).flat();
  // A renderer uses what its hook returns, which ends a disposal but not a release.
  for (const item of hookItems) {
    for (const material of "then" in item ? [] : listMaterialPasses(item[0]))
      registry.disposedMaterials.delete(material);
  }
  const isScoped = options.scenes || options.materials;
  const { scenes = [], materials = [] } = isScoped ? options : registry.imported;
  const uses = [
    ...[...scenes].flatMap((scene) => scene.uses),
    ...[...materials].map((item): MaterialUse => ["defaults" in item ? item.defaults : item]),
  ];
  if (isScoped) {
    // A manifest that the application built itself has no `retain`.
    for (const scene of scenes) (scene as Partial<SceneState>).retain?.();
    for (const [material] of uses) retainMaterial(material);
  }
  return [...uses, ...hookItems];
}

export async function createMaterialPlan(
  core: RuntimeCore,
  options: PrewarmOptions,
  signal: AbortSignal,
  yieldToEventLoop: YieldFunction,
): Promise<PrewarmPlan> {
  const jobs = new Map<PipelineEntry, PrewarmJob>();
  const pendingTasks: Promise<unknown>[] = [];
  const familyHashes = new Set<string>();
  let surfaceMaterial: AnyMaterial | undefined;
  const addJob = (job: PrewarmJob): void => {
    if (!job.entry.isWarm && !jobs.has(job.entry)) jobs.set(job.entry, job);
    if (hasCustomState && job.entry.prepass) addJob({ ...job, entry: job.entry.prepass });
  };
  for (const item of collectPrewarmItems(core, options)) {
    if ("then" in item) {
      pendingTasks.push(item);
      continue;
    }
    const [firstPass, meshes = firstPass.meshes] = item;
    for (const material of listMaterialPasses(firstPass)) {
      // Checked here, because a material can also be disposed while the plan yields.
      if (registry.disposedMaterials.has(material)) continue;
      familyHashes.add(material.family.record.hash);
      if (!material.family.record.kind) surfaceMaterial = material;
      core.materialBindGroups.requestResources(material, signal);
      for (const pass of core.passes) {
        if (!pass.canDraw(material)) continue;
        for (const mesh of meshes) {
          if (!mesh.skips?.(core, pass.options))
            createJobs(core, pass, material, mesh).forEach(addJob);
        }
      }
    }
    await yieldToEventLoop();
  }
  for (const pass of core.passes) {
    if (!surfaceMaterial) break;
    for (const entry of surfaceMaterial.family.genericFallbacks.declareEntries(pass))
      addJob(createJob(core, pass, surfaceMaterial, entry));
  }
  for (const entry of core.declaredPipelines) addJob({ entry, ...entry.request });
  if (familyHashes.size > FAMILY_COUNT_WARNING_THRESHOLD) {
    const message = formatMessage`${familyHashes.size} shaders load slowly on the web: share them, and vary params`;
    core.report("render.shader.families-many", "prewarm", message);
  }
  if (hasTextures) pendingTasks.push(...(core.materialBindGroups.textures?.prewarm(signal) ?? []));
  // A loading screen may render no frame, so free the previous level before the next is allocated.
  core.destroyRetiredResources();
  return {
    jobs: [...jobs.values()],
    pendingTasks,
    isCanceled: ({ pass }) => !!pass && !core.passes.has(pass as MaterialPass),
    warmUp: ({ entry, bindGroups }) =>
      bindGroups && submitWarmupDraw(core.device, entry, bindGroups),
    flush: core.paramAllocator.upload,
  };
}

/** Returns the jobs for the material's pipeline and for its shared fallback pipeline. */
function createJobs(
  core: RuntimeCore,
  pass: MaterialPass,
  material: AnyMaterial,
  mesh: MeshKind,
): PrewarmJob[] {
  const createEntryJob = (entry: PipelineEntry): PrewarmJob =>
    createJob(core, pass, material, entry);
  return [
    {
      ...createEntryJob(pass.getMaterialEntry(material, mesh)),
      createFallbackJob: () => createEntryJob(pass.getFallbackEntry(material, mesh)),
    },
    createEntryJob(pass.getSharedFallbackEntry(material, mesh)),
  ];
}

/** `material` supplies group 1 of the warm-up draw. */
function createJob(
  core: RuntimeCore,
  pass: MaterialPass,
  material: AnyMaterial,
  entry: PipelineEntry,
): PrewarmJob {
  return {
    entry,
    pass,
    bindGroups: () =>
      entry.request.layouts.map((layout, index) =>
        index === 0
          ? pass.options.bindGroup()
          : core.materialBindGroups.getBindGroup(material, layout),
      ),
  };
}
