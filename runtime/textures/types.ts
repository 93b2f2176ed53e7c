/** The core's only interface to texture code, so that a bundle without textures omits it. */

import type { TextureSlot } from "../../format/record.ts";
import type { RuntimeCore } from "../core.ts";
import type { MaterialState } from "../materials/material.ts";
import type { AnyMaterial, TextureSource } from "../materials/types.ts";
import type { PipelineHandle, PipelineRequest, RenderPipelineState } from "../pipelines/types.ts";
import type { TextureArray } from "./layer-range.ts";
import type { TextureSize } from "./sources.ts";
import type { LayerUploader } from "./uploader.ts";

export interface TextureSupport {
  /** Returns the value to store in the material, or `undefined` if it is invalid for `slot`. */
  toValue(slot: TextureSlot, value: unknown): unknown;
  /** Names the values that `slot` accepts, for a report. Without a slot, returns `undefined`. */
  describeValue(slot: TextureSlot | undefined): string | undefined;
  /** Returns `undefined` for a slot of 8-bit 2D layers. */
  getStorage?(slot: TextureSlot): TextureStorage | undefined;
  withDrawTextures(material: MaterialState, textures: object): AnyMaterial;
  /** Disposes the results of `withDrawTextures` for `material`. */
  disposeDerived(material: AnyMaterial): void;
  /** Returns a variant's linked `code`, with the sampler bindings that `material` needs. */
  linkSamplers(code: string, material: AnyMaterial): string;
  /** 0 or 1. `linkSamplers` treats all materials of a family that have the same index alike. */
  getCodeIndex(material: AnyMaterial): number;
  /** Returns the group 1 entries for the material's slots and their samplers. */
  getLayoutEntries(material: AnyMaterial): GPUBindGroupLayoutEntry[];
  createStore(host: TextureHost): TextureStore;
}

/** How the textures of a cube, volume or `hdr` slot differ from arrays of 8-bit 2D layers. */
export interface TextureStorage {
  readonly viewDimension: GPUTextureViewDimension;
  /** Called once per device. */
  createUploader(host: TextureHost): LayerUploader;
  /** Returns the source of each layer. Default: `sources`. */
  getLayers?(sources: readonly TextureSource[]): readonly TextureSource[];
  /** Returns the size to which all layers are resampled. Default: that of the first. */
  getSize?(layerSizes: readonly TextureSize[]): TextureSize;
  /** Returns the slot's word in the param block. Default: its layer range. */
  getWord?(array: TextureArray): number;
}

/** The subset of a runtime that a store needs. The three.js adapter implements it directly. */
export interface TextureHost
  extends Pick<
    RuntimeCore,
    "device" | "abortController" | "activeLoadCount" | "report" | "invalidate" | "layout"
  > {
  /** Receives each slot's packed layer range. */
  readonly paramAllocator?: RuntimeCore["paramAllocator"];
  pipeline(
    request: PipelineRequest<RenderPipelineState>,
  ): Pick<PipelineHandle<GPURenderPipeline>, "get" | "ready">;
}

/** The texture layers bound to one slot of a material. */
export interface BoundSlot {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
  /** As stored in the param block: `firstLayer | (layerCount << 16)`, except for a cube. */
  readonly word: number;
}

/** One runtime's textures. */
export interface TextureStore {
  /**
   * Queues the material's textures, unless they are already requested. A prewarm passes its `signal`:
   * when that aborts, unfinished loads stop, unless a draw or another prewarm has requested them.
   */
  request(material: AnyMaterial, signal?: AbortSignal): void;
  /** Starts loading all queued textures, packed together. */
  load(): void;
  /**
   * Like `load`, but first queues the URLs that failed transiently. Returns the tasks of only the
   * materials requested with `signal`: one per image, and one for their upload.
   */
  prewarm(signal?: AbortSignal): Promise<unknown>[];
  /** A promise for each unfinished load. */
  readonly pending: ReadonlySet<Promise<unknown>>;
  /** Returns the slots in declaration order, or `undefined` until the textures have loaded. */
  getBoundSlots(material: AnyMaterial): BoundSlot[] | undefined;
  /** Returns group 1, with the material's slots and `paramBuffer`. */
  getBindGroup(
    material: AnyMaterial,
    layout: GPUBindGroupLayout,
    paramBuffer: GPUBuffer,
  ): GPUBindGroup | undefined;
  dispose(): void;
}
