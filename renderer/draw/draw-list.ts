/**
 * Draws the entities of a batch set that intersect one frustum. The draw calls are recorded once in
 * a render bundle and read their instance counts from an indirect buffer, so culling rewrites two
 * buffers and never re-records the bundle.
 */

import type { RenderQueue } from "../../format/render-state.ts";
import { hasCustomState } from "../../runtime/support/flags.ts";
import type { Matrix } from "../tree/matrix.ts";
import type { FrameGroup } from "../view/bindings.ts";
import type { Stage } from "../view/extension.ts";
import { computeCapacity } from "../view/resources.ts";
import { WordBuffer } from "../view/word-buffer.ts";
import type { Batch, BatchSet } from "./batches.ts";
import { Frustum } from "./frustum.ts";
import { INSTANCE_SLOT } from "./geometry-buffers.ts";
import { SlotList } from "./slot-list.ts";

/** The 32-bit words per indirect draw. The first two are the index count and instance count. */
const INDIRECT_DRAW_WORDS = 5;
const INSTANCE_COUNT_OFFSET = 1;

const VISIBILITY_UNKNOWN = 2;

/** Consecutive batches with one stencil reference, which is state of the pass, not of a bundle. */
interface BundleRun {
  readonly stencilReference: number | undefined;
  readonly bundles: GPURenderBundle[];
}

function splitByStencilReference(batches: readonly Batch[]): Batch[][] {
  const runs: Batch[][] = [];
  for (const batch of batches) {
    const run = runs.at(-1);
    if (run && run[0]!.style.draw.stencilReference === batch.style.draw.stencilReference)
      run.push(batch);
    else runs.push([batch]);
  }
  return runs;
}

export class DrawList {
  readonly batches: BatchSet;
  /** The instance buffer. Each batch's range starts with the slots of its visible members. */
  readonly instances: WordBuffer;
  byQueue: Record<RenderQueue, Batch[]> = { opaque: [], blend: [], add: [] };
  /** Whether a batch has an `order` other than 0. */
  hasOrderedBatches = false;

  readonly #stage: Stage;
  readonly #group: FrameGroup;
  readonly #formats: GPURenderBundleEncoderDescriptor;
  readonly #frustum = new Frustum();
  readonly #indirectArgs: WordBuffer;
  /** The indices of the batches whose set of visible members has changed. */
  readonly #dirtyBatches = new SlotList();
  /** Indexed by entity slot: 1, 0 or `VISIBILITY_UNKNOWN`. */
  #isVisible = new Uint8Array();
  #list: readonly Batch[] | undefined;
  #bundles: Partial<Record<RenderQueue, BundleRun[]>> = {};
  /** The bind group 0 that `#bundles` were recorded with. */
  #recordedGroup: GPUBindGroup | undefined;

  constructor(
    stage: Stage,
    batches: BatchSet,
    group: FrameGroup,
    formats: GPURenderBundleEncoderDescriptor,
  ) {
    this.batches = batches;
    this.instances = new WordBuffer(stage.resources, GPUBufferUsage.VERTEX);
    this.#indirectArgs = new WordBuffer(stage.resources, GPUBufferUsage.INDIRECT);
    this.#stage = stage;
    this.#group = group;
    this.#formats = formats;
  }

  /** Returns the number of members of `batch` that passed frustum culling. */
  getVisibleCount(batch: Batch): number {
    return this.#indirectArgs.words[batch.index * INDIRECT_DRAW_WORDS + INSTANCE_COUNT_OFFSET]!;
  }

  /** Call once per frame, after `BatchSet.update`. */
  cull(viewProjection: Matrix): void {
    const { device, entities } = this.#stage;
    const { list, dirtyBatches: changedBatches } = this.batches;
    const dirtyBatches = this.#dirtyBatches.clear();
    if (list !== this.#list) this.#setBatches(list);
    else changedBatches.forEachSlot((index) => dirtyBatches.add(index));

    const { all, moved, table } = entities;
    const hasGrown = all.length > this.#isVisible.length;
    if (hasGrown)
      this.#isVisible = new Uint8Array(computeCapacity(all.length)).fill(VISIBILITY_UNKNOWN);
    if (this.#frustum.set(viewProjection) || hasGrown) {
      for (let slot = 0; slot < all.length; slot++) this.#updateVisibility(table.spheres, slot);
    } else {
      moved.forEachSlot((slot) => this.#updateVisibility(table.spheres, slot));
    }

    dirtyBatches.forEachSlot((index) => this.#writeVisibleInstances(list[index]!));
    this.instances.upload(device.queue);
    this.#indirectArgs.upload(device.queue);
  }

  /** Draws an order-independent `queue` and returns the number of draw calls. */
  draw(pass: GPURenderPassEncoder, queue: RenderQueue): number {
    const drawCount = this.byQueue[queue].length;
    if (!drawCount) return 0;
    const group = this.#group.bindGroup();
    if (group !== this.#recordedGroup) this.#bundles = {};
    this.#recordedGroup = group;
    for (const run of this.#bundles[queue] ?? this.#recordRuns(queue, group)) {
      if (hasCustomState && run.stencilReference !== undefined)
        pass.setStencilReference(run.stencilReference);
      pass.executeBundles(run.bundles);
    }
    return drawCount;
  }

  #setBatches(list: readonly Batch[]): void {
    this.#list = list;
    this.#bundles = {};
    this.byQueue = { opaque: [], blend: [], add: [] };
    if (hasCustomState) this.hasOrderedBatches = list.some(({ style }) => style.order);
    this.instances.reserve(this.batches.capacity);
    this.#indirectArgs.reserve(list.length * INDIRECT_DRAW_WORDS);
    for (const batch of list) {
      this.byQueue[batch.style.queue].push(batch);
      this.#dirtyBatches.add(batch.index);
      this.#indirectArgs.set(batch.index * INDIRECT_DRAW_WORDS, batch.geometry.indices.length);
    }
  }

  #updateVisibility(spheres: Float32Array, slot: number): void {
    const isVisible = this.#frustum.intersectsSphere(spheres, slot) ? 1 : 0;
    if (isVisible === this.#isVisible[slot]) return;
    this.#isVisible[slot] = isVisible;
    const batch = this.batches.batchBySlot[slot];
    if (batch) this.#dirtyBatches.add(batch.index);
  }

  #writeVisibleInstances({ members, start, index }: Batch): void {
    let count = 0;
    for (const slot of members) {
      if (this.#isVisible[slot]) this.instances.set(start + count++, slot);
    }
    this.#indirectArgs.set(index * INDIRECT_DRAW_WORDS + INSTANCE_COUNT_OFFSET, count);
  }

  #recordRuns(queue: RenderQueue, group: GPUBindGroup): BundleRun[] {
    const batches = this.byQueue[queue];
    const runs = (hasCustomState ? splitByStencilReference(batches) : [batches]).map((run) => ({
      stencilReference: run[0]!.style.draw.stencilReference,
      bundles: [this.#recordBundle(run, group)],
    }));
    // The runtime counts a fallback draw on binding, so such bundles are re-recorded every frame.
    if (!batches.some(({ style }) => style.draw.isStandIn)) this.#bundles[queue] = runs;
    return runs;
  }

  #recordBundle(batches: readonly Batch[], group: GPUBindGroup): GPURenderBundle {
    const encoder = this.#stage.device.createRenderBundleEncoder(this.#formats);
    let previous: Batch | undefined;
    for (const batch of batches) {
      this.batches.bind(encoder, group, batch, previous);
      // Not every device supports `firstInstance` in indirect draws, so bind at the range's offset.
      encoder.setVertexBuffer(INSTANCE_SLOT, this.instances.buffer, batch.start * 4);
      encoder.drawIndexedIndirect(this.#indirectArgs.buffer, batch.index * INDIRECT_DRAW_WORDS * 4);
      previous = batch;
    }
    return encoder.finish();
  }
}
