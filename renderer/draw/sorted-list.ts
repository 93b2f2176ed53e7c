/**
 * Draws visible blended entities by `order`, then back to front. Consecutive ones of a batch share
 * a draw call.
 */

import type { Stage } from "../view/extension.ts";
import { WordBuffer } from "../view/word-buffer.ts";
import type { Batch } from "./batches.ts";
import { DepthSorter } from "./depth-sorter.ts";
import type { DrawList } from "./draw-list.ts";
import { INSTANCE_SLOT } from "./geometry-buffers.ts";

export class SortedList {
  readonly #stage: Stage;
  readonly #visible: DrawList;
  readonly #instances: WordBuffer;
  readonly #sorter = new DepthSorter();
  /** The sorted entity slots. The first `#count` elements are valid. */
  readonly #slots: number[] = [];
  #count = 0;
  /** The number of entities whose `order` is at most 0. */
  #nonPositiveCount = 0;

  constructor(stage: Stage, visible: DrawList) {
    this.#stage = stage;
    this.#visible = visible;
    this.#instances = new WordBuffer(stage.resources, GPUBufferUsage.VERTEX);
  }

  /** The additive queue, whose `order` is 0, goes between the parts. Returns the draw call count. */
  draw(pass: GPURenderPassEncoder, part: "positiveOrders" | "otherOrders"): number {
    const start = part === "positiveOrders" ? this.#nonPositiveCount : 0;
    const count = part === "positiveOrders" ? this.#count : this.#nonPositiveCount;
    const { group, blended } = this.#stage;
    const { batches } = this.#visible;
    const { words: slots, buffer } = this.#instances;
    let previous: Batch | undefined;
    let drawCount = 0;
    for (let first = start, end = start; first < count; first = end) {
      const slot = slots[end++]!;
      const batch = batches.batchBySlot[slot];
      if (batch) {
        const { pipeline, prepass } = batch.style.draw;
        // In a shared prepass, the nearer mesh would hide the farther one.
        while (!prepass && end < count && batches.batchBySlot[slots[end]!] === batch) end++;
        if (!previous) pass.setVertexBuffer(INSTANCE_SLOT, buffer);
        batches.bind(pass, group.bindGroup(), batch, previous);
        if (prepass) {
          pass.setPipeline(prepass);
          pass.drawIndexed(batch.geometry.indices.length, 1, 0, 0, first);
          pass.setPipeline(pipeline);
          drawCount++;
        }
        pass.drawIndexed(batch.geometry.indices.length, end - first, 0, 0, first);
        drawCount++;
      } else {
        drawCount += blended.get(slot)!(pass);
      }
      previous = batch;
    }
    return drawCount;
  }

  /** Uploads the entity slots in draw order. Call once per frame, before `draw`. */
  sort(): void {
    const { device, entities, frame, blended } = this.#stage;
    const visible = this.#visible;
    const sorter = this.#sorter;
    const instances = this.#instances;
    const { spheres } = entities.table;
    const [x, y, z] = frame.forward;
    const slots = this.#slots;
    const getOrder = (slot: number): number => entities.all[slot]!.style?.order ?? 0;
    let isOrdered = visible.hasOrderedBatches;
    const addSlot = (slot: number): void => {
      const offset = slot * 4;
      const depth = spheres[offset]! * x + spheres[offset + 1]! * y + spheres[offset + 2]! * z;
      sorter.add(slot, depth, entities.stepIndices[slot]);
    };
    for (const batch of visible.byQueue.blend) {
      const end = batch.start + visible.getVisibleCount(batch);
      for (let index = batch.start; index < end; index++) addSlot(visible.instances.words[index]!);
    }
    for (const slot of blended.keys()) {
      addSlot(slot);
      isOrdered ||= getOrder(slot) !== 0;
    }
    const count = sorter.length;
    instances.reserve(count);
    sorter.drain((slot, index) => {
      slots[index] = slot;
    });
    this.#count = this.#nonPositiveCount = count;
    if (isOrdered) {
      slots.length = count;
      slots.sort((a, b) => getOrder(a) - getOrder(b));
      this.#nonPositiveCount = slots.findLastIndex((slot) => getOrder(slot) <= 0) + 1;
    }
    for (let index = 0; index < count; index++) instances.set(index, slots[index]!);
    instances.upload(device.queue);
  }
}
