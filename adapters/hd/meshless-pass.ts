/**
 * A pass that runs a material's code without drawing its mesh. It is registered with the runtime,
 * so prewarming, fallbacks and hot reload apply to it as to any other pass.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { assembleMeshless, isVariantApplicable, type MeshlessVariant } from "../../format/hd.ts";
import { describeMissingCapabilities, filterCapabilities } from "../../format/host-capabilities.ts";
import { formatMessage } from "../../format/messages.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { RuntimeCore } from "../../runtime/core.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { staticMesh } from "../../runtime/meshes/static.ts";
import type { PipelineEntry } from "../../runtime/pipelines/cache.ts";
import { createFailedEntry, MaterialPass } from "../../runtime/pipelines/pass.ts";
import type { MeshKind, PassOptions, PipelineRequest } from "../../runtime/pipelines/types.ts";

interface MeshlessPassDescriptor {
  readonly variant: MeshlessVariant;
  readonly state: PipelineRequest["state"];
  /** The host's WGSL, appended to the variant's code. */
  readonly hostCode?: string;
}

/** In minified code, a builtin's name appears only in calls to it. */
const DERIVATIVE_CALL = /\b(?:dpd[xy]|fwidth)(?:Coarse|Fine)?\(/;

export class MeshlessPass extends MaterialPass {
  readonly #core: RuntimeCore;
  readonly #descriptor: MeshlessPassDescriptor;

  constructor(core: RuntimeCore, options: PassOptions, descriptor: MeshlessPassDescriptor) {
    const canDraw = (material: AnyMaterial): boolean =>
      isVariantApplicable(descriptor.variant, material.family.record) &&
      options.draws?.(material) !== false;
    super(core, { ...options, draws: canDraw });
    this.#core = core;
    this.#descriptor = descriptor;
    core.passes.add(this);
  }

  override getMaterialEntry(material: AnyMaterial): PipelineEntry {
    const { record } = material.family;
    const byMesh = getOrInsertComputed(
      this.entries,
      record,
      () => new Map<MeshKind, PipelineEntry[]>(),
    );
    const entries = getOrInsertComputed(byMesh, staticMesh, (): PipelineEntry[] => []);
    const index = material.family.textures?.getCodeIndex(material) ?? 0;
    entries[index] ??= this.#declareMaterialPipeline(material);
    return entries[index];
  }

  override getFallbackEntry(material: AnyMaterial): PipelineEntry {
    return this.#declarePipeline(
      material,
      this.#assembleCode({ ...material.family.record, code: [] }),
    );
  }

  override getSharedFallbackEntry(
    material: AnyMaterial,
    _?: MeshKind,
    useShared?: boolean,
  ): PipelineEntry {
    return super.getSharedFallbackEntry(material, staticMesh, useShared);
  }

  #declareMaterialPipeline(material: AnyMaterial): PipelineEntry {
    const { record } = material.family;
    const supplied = filterCapabilities("hdMeshless", this.options.supplies);
    const error = describeMissingCapabilities([record], supplied);
    if (error) return createFailedEntry(record, this.options, error);
    const code = this.#assembleCode(record);
    if (!("compute" in this.#descriptor.state && DERIVATIVE_CALL.test(code))) {
      return this.#declarePipeline(material, code);
    }
    const message =
      formatMessage`derivatives are unavailable in compute shaders, so the fallback surface is used; ` +
      formatMessage`build with \`profile: "hd"\``;
    this.#core.report("render.hd.user-shader-partial", record.name, message);
    return this.getFallbackEntry(material);
  }

  #assembleCode(record: FamilyRecord): string {
    const variant = { ...this.#descriptor.variant, quality: this.#core.quality };
    return assembleMeshless(record, variant, this.options.features);
  }

  #declarePipeline(material: AnyMaterial, linked: string): PipelineEntry {
    const { family } = material;
    const code = family.textures?.linkSamplers(linked, material) ?? linked;
    const { state, hostCode = "" } = this.#descriptor;
    return this.#core.cache.declarePipeline({
      name: family.record.name,
      code: code + hostCode,
      layouts: [this.options.layout, ...this.#core.materialBindGroups.getLayouts(material, code)],
      state,
    });
  }
}
