/** Bind group 1 in its three forms: absent, the param buffer alone, or that plus textures. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { ALL_SHADER_STAGES, PARAM_BUFFER_BINDING } from "../../format/material-bindings.ts";
import type { RuntimeCore } from "../core.ts";
import { registry } from "../registry.ts";
import { hasTextures } from "../support/flags.ts";
import type { TextureStore } from "../textures/types.ts";
import type { AnyMaterial } from "./types.ts";

export class MaterialBindGroups {
  /** Created lazily, for the first material that has textures. */
  textures: TextureStore | undefined;
  readonly #core: RuntimeCore;
  readonly #paramBufferEntry: GPUBindGroupLayoutEntry = {
    binding: PARAM_BUFFER_BINDING,
    visibility: ALL_SHADER_STAGES,
    buffer: { type: "read-only-storage" },
  };
  readonly #paramBufferLayout: GPUBindGroupLayout;
  readonly #paramBufferGroups = new WeakMap<GPUBuffer, GPUBindGroup>();

  constructor(core: RuntimeCore) {
    this.#core = core;
    this.#paramBufferLayout = core.layout([this.#paramBufferEntry]);
  }

  /** Returns the layouts after group 0. Linked `code` declares only the bindings that it uses. */
  getLayouts(material: AnyMaterial, code: string): GPUBindGroupLayout[] {
    const { textures } = material.family;
    if (hasTextures && textures && /\bpl_texture\d/.test(code)) {
      return [this.#core.layout([this.#paramBufferEntry, ...textures.getLayoutEntries(material)])];
    }
    return code.includes("pl_rows") ? [this.#paramBufferLayout] : [];
  }

  /** Requests its textures and returns its param block's index. A prewarm passes its `signal`. */
  requestResources(material: AnyMaterial, signal?: AbortSignal): number {
    const { textures } = material.family;
    if (hasTextures && textures) {
      this.textures ??= textures.createStore(this.#core);
      this.textures.request(material, signal);
    }
    const base = material.base ?? material;
    registry.disposedMaterials.delete(base);
    const blockIndex = this.#core.paramAllocator.getBlockIndex(base);
    registry.globals?.writeAddresses(this.#core, base);
    return blockIndex;
  }

  /** Returns `undefined` until the material's textures have loaded. */
  getBindGroup(material: AnyMaterial, layout: GPUBindGroupLayout): GPUBindGroup | undefined {
    const { buffer } = this.#core.paramAllocator;
    if (hasTextures && layout !== this.#paramBufferLayout)
      return this.textures?.getBindGroup(material, layout, buffer);
    return getOrInsertComputed(this.#paramBufferGroups, buffer, () =>
      this.#core.device.createBindGroup({
        layout,
        entries: [{ binding: PARAM_BUFFER_BINDING, resource: { buffer } }],
      }),
    );
  }
}
