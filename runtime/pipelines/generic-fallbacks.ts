/**
 * Fallback pipelines for the blend modes and mesh kinds that no prewarmed material has. One per
 * combination would slow every load, so a pass has at most two per mesh kind: an opaque one, which
 * also draws masked materials, and one for all blended materials. A shared fallback that the prewarm
 * compiles anyway replaces the opaque one.
 */

import type { Feature } from "../../format/chunk.ts";
import { isCustomState } from "../../format/custom-render-state.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { HEADER_OFFSETS } from "../../format/param-block.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { RENDER_QUEUES, type RenderQueue, resolveRenderState } from "../../format/render-state.ts";
import { RECORD_VERSIONS } from "../../format/versions.ts";
import { entryPoints, fallbackCulling, genericFallback } from "../../prelude/generated/chunks.ts";
import type { AnyFamily, AnyMaterial } from "../materials/types.ts";
import { hasCustomState } from "../support/flags.ts";
import type { PipelineEntry } from "./cache.ts";
import type { MaterialPass } from "./pass.ts";
import type { MeshKind } from "./types.ts";

/** A family provides this, so that the runtime's core imports no WGSL. */
export interface GenericFallbacks {
  /** Discards the back faces of a single-sided material's fallback. */
  readonly culling: Feature;
  /** Declares the pipelines that `pass` lacks. Call it after declaring the shared fallbacks. */
  declareEntries(pass: MaterialPass): PipelineEntry[];
  /** Returns the compiled entry that can draw the fallback of `material`, if there is one. */
  findEntry(pass: MaterialPass, material: AnyMaterial, mesh: MeshKind): PipelineEntry | undefined;
}

/** The formats with an alpha channel that every device can blend. */
const BLENDABLE_FORMAT_PATTERN = /a(8unorm|2unorm|16float)/;

export function createGenericFallbacks(
  createFamily: (record: FamilyRecord) => AnyFamily,
): GenericFallbacks {
  const materials = new Map<RenderQueue, AnyMaterial>();
  /** Keyed by the mesh kind's name plus the queue. */
  const entriesByPass = new WeakMap<MaterialPass, Map<string, PipelineEntry>>();

  function declareEntry(
    pass: MaterialPass,
    mesh: MeshKind,
    queue: RenderQueue,
  ): PipelineEntry | undefined {
    const material = getOrInsertComputed(
      materials,
      queue,
      () => createFamily(createGenericRecord(queue)).defaults,
    );
    return pass.canDraw(material) ? pass.getFallbackEntry(material, mesh) : undefined;
  }

  function selectEntry(
    pass: MaterialPass,
    mesh: MeshKind,
    queue: RenderQueue,
  ): PipelineEntry | undefined {
    if (queue === "opaque") {
      // A sprite is never opaque.
      if (mesh.name === "particles") return undefined;
      return pass.findSharedFallbackEntry(mesh, queue) ?? declareEntry(pass, mesh, queue);
    }
    if (!hasBlendableTargets(pass)) return undefined;
    return declareEntry(pass, mesh, "blend") ?? declareEntry(pass, mesh, queue);
  }

  return {
    culling: fallbackCulling,
    declareEntries(pass) {
      const entries = getOrInsertComputed(entriesByPass, pass, () => new Map());
      for (const mesh of pass.meshKinds) {
        for (const queue of RENDER_QUEUES) {
          const entry = entries.get(mesh.name + queue) ?? selectEntry(pass, mesh, queue);
          if (entry) entries.set(mesh.name + queue, entry);
        }
      }
      return [...entries.values()];
    },
    findEntry(pass, material, mesh) {
      const state = resolveRenderState(material.family.record, material.record);
      if (hasCustomState && isCustomState(state)) return undefined;
      const { queue, alphaTest } = state;
      if (alphaTest && isDiscarded(material)) return undefined;
      const entry = entriesByPass.get(pass)?.get(mesh.name + queue);
      return entry?.pipeline && entry;
    },
  };
}

function createGenericRecord(queue: RenderQueue): FamilyRecord {
  const name = `fallback-${queue}`;
  const wrapper = [entryPoints, genericFallback];
  const record = { versions: RECORD_VERSIONS, hash: name, name, wrapper, code: [] };
  return { ...record, model: "unlit", ...(queue !== "opaque" && { blend: queue }) };
}

function hasBlendableTargets({ options: { targets = [] } }: MaterialPass): boolean {
  return (
    targets.length > 0 &&
    targets.every(({ format, blend }) => blend || BLENDABLE_FORMAT_PATTERN.test(format))
  );
}

/** A fallback's opacity is constant, so its alpha test needs no fragment shader. */
function isDiscarded({ words }: AnyMaterial): boolean {
  const floats = new Float32Array(words.buffer, words.byteOffset);
  const { [HEADER_OFFSETS.opacity]: opacity = 1, [HEADER_OFFSETS.alphaCutoff]: cutoff = 0 } =
    floats;
  return opacity < cutoff;
}
