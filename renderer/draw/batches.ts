/**
 * Groups a pass's entities into batches, one instanced draw call each. Batches persist across
 * frames. Each owns a range of the instance buffer with spare capacity, so adding or removing an
 * entity usually leaves the draw calls unchanged.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { getObjectId } from "../../runtime/object-id.ts";
import { hasWrapperExtensions } from "../../runtime/support/flags.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { DrawEncoder, DrawStyle, Stage } from "../view/extension.ts";
import { computeCapacity } from "../view/resources.ts";
import type { Entity } from "./entities.ts";
import { SlotList } from "./slot-list.ts";

export interface Batch {
  /** Sorting by this key minimizes pipeline changes. */
  readonly key: string;
  readonly style: DrawStyle;
  readonly geometry: Geometry;
  readonly mirrored: boolean;
  /** The slots of the entities in this batch. */
  readonly members: number[];
  /** The index of this batch in `BatchSet.list`. */
  index: number;
  /** The first element of this batch's range in the instance buffer. */
  start: number;
  capacity: number;
}

export class BatchSet {
  /** In draw order. The array is replaced whenever the batches or their ranges change. */
  list: readonly Batch[] = [];
  /** Each entity's batch, indexed by entity slot. */
  readonly batchBySlot: (Batch | undefined)[] = [];
  /** The indices of the batches whose `members` changed in this frame. */
  readonly dirtyBatches: SlotList = new SlotList();
  /** The required length of the instance buffer, in instances. */
  capacity = 0;

  readonly #stage: Stage;
  readonly #getStyle: (entity: Entity) => DrawStyle | undefined;
  readonly #byKey = new Map<string, Batch>();
  /** For each entity slot, its index in its batch's `members`. */
  readonly #memberIndices: number[] = [];
  #isOverCapacity = false;

  constructor(stage: Stage, getStyle: (entity: Entity) => DrawStyle | undefined) {
    this.#stage = stage;
    this.#getStyle = getStyle;
  }

  /** Call once per frame, after `EntityRegistry.sync`. */
  update(): void {
    const { all, restyled, areAllRestyled } = this.#stage.entities;
    this.dirtyBatches.clear();
    if (!restyled.length && !areAllRestyled) return;
    restyled.forEachSlot((slot) => {
      const batch = this.#getOrCreateBatch(all[slot]);
      if (batch === this.batchBySlot[slot]) return;
      this.#removeMember(slot);
      if (batch) this.#addMember(slot, batch);
    });
    if (this.#isOverCapacity || this.#hasTooManyEmptyBatches()) this.#allocateRanges();
  }

  /** Binds all state of `batch` except instances. `previous` is the encoder's last batch. */
  bind(encoder: DrawEncoder, group: GPUBindGroup, batch: Batch, previous?: Batch): void {
    const { style, geometry, mirrored } = batch;
    const needsRebind = !previous || previous.style.bind;
    if (needsRebind) encoder.setBindGroup(0, group);
    this.#stage.runtime.bind(encoder, style.draw);
    const { uv1Slot } = style.draw;
    if (
      needsRebind ||
      previous.geometry !== geometry ||
      previous.mirrored !== mirrored ||
      (hasWrapperExtensions && previous.style.draw.uv1Slot !== uv1Slot)
    ) {
      this.#stage.geometries.bind(encoder, geometry, mirrored, uv1Slot);
    }
    style.bind?.(encoder);
  }

  #getOrCreateBatch(entity: Entity | undefined): Batch | undefined {
    const style = entity?.geometry.indices.length ? this.#getStyle(entity) : undefined;
    if (!entity || !style || style.isDrawnByExtension) return undefined;
    const { geometry, mirrored } = entity;
    const { pipeline, bindGroup, prepass, stencilReference } = style.draw;
    const objectIds = [pipeline, prepass, bindGroup, geometry, style.bind].map(getObjectId).join();
    const key = objectIds + style.queue + (style.order ?? 0) + mirrored + stencilReference;
    return getOrInsertComputed(this.#byKey, key, () => {
      this.#stage.geometries.retain(geometry);
      return { key, style, geometry, mirrored, members: [], index: 0, start: 0, capacity: 0 };
    });
  }

  #addMember(slot: number, batch: Batch): void {
    this.batchBySlot[slot] = batch;
    this.#memberIndices[slot] = batch.members.push(slot) - 1;
    this.#isOverCapacity ||= batch.members.length > batch.capacity;
    this.dirtyBatches.add(batch.index);
  }

  #removeMember(slot: number): void {
    const batch = this.batchBySlot[slot];
    if (!batch) return;
    const lastSlot = batch.members.pop()!;
    if (lastSlot !== slot) {
      this.#memberIndices[lastSlot] = this.#memberIndices[slot]!;
      batch.members[this.#memberIndices[slot]!] = lastSlot;
    }
    this.batchBySlot[slot] = undefined;
    this.dirtyBatches.add(batch.index);
  }

  /**
   * Up to half of the batches may be empty, since short-lived entities often return. A new runtime
   * revision can destroy the resources that a batch binds, so no empty batch may survive one.
   */
  #hasTooManyEmptyBatches(): boolean {
    const emptyCount = this.list.filter(({ members }) => !members.length).length;
    const maxEmptyCount = this.#stage.entities.areAllRestyled ? 0 : this.list.length / 2;
    return emptyCount > maxEmptyCount;
  }

  #allocateRanges(): void {
    for (const batch of this.#byKey.values()) {
      if (batch.members.length) continue;
      this.#byKey.delete(batch.key);
      this.#stage.geometries.release(batch.geometry);
    }
    this.list = [...this.#byKey.values()].sort(
      (a, b) => (a.style.order ?? 0) - (b.style.order ?? 0) || (a.key < b.key ? -1 : 1),
    );
    this.capacity = 0;
    this.#isOverCapacity = false;
    for (const [index, batch] of this.list.entries()) {
      batch.index = index;
      batch.start = this.capacity;
      batch.capacity = computeCapacity(batch.members.length);
      this.capacity += batch.capacity;
    }
  }
}
