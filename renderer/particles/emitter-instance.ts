/** One emitter's sprites in one view. Unless sorted, only spawns and expirations cost CPU time. */

import { wrapTime } from "../../runtime/structs.ts";
import type { Entity } from "../draw/entities.ts";
import { getMaxScale } from "../tree/matrix.ts";
import type { Stage } from "../view/extension.ts";
import type { Emitter } from "./emitter.ts";
import { SpawnRingBuffer } from "./ring-buffer.ts";
import { SpawnSchedule } from "./schedule.ts";
import { MAX_KEYS, type SpriteSettings } from "./settings.ts";
import { SortedSpawnBuffer } from "./sorted-spawn-buffer.ts";
import { ParticleSpawner } from "./spawner.ts";

/** `pl_Emitter` offsets, in words: gravity and time, key counts, five curves, entity slot. */
const TIME_OFFSET = 3;
const KEY_COUNTS_OFFSET = 4;
const CURVES_OFFSET = 8;
const SLOT_OFFSET = 28;

/** A sprite is two triangles. */
const SPRITE_INDEX_COUNT = 6;

export class EmitterInstance {
  readonly emitter: Emitter;
  readonly entity: Entity;
  /** The maximum distance of a live sprite from the emitter, in meters. */
  boundingRadius = 0;

  readonly #stage: Stage;
  readonly #ring: SpawnRingBuffer;
  /** The `pl_Emitter` struct of each pass, by entity slot. */
  readonly #buffers = new Map<number, GPUBuffer>();
  readonly #timeData = new Float32Array(1);
  #spawner: ParticleSpawner;
  #schedule: SpawnSchedule | undefined;
  #sorted: SortedSpawnBuffer | undefined;
  /** The earliest time of any frame, and the time of the latest frame. */
  #earliestTime = Infinity;
  #time = -Infinity;
  #delivered: number;
  /** The total distance that the emitter has moved, and its maximum scale so far. */
  #pathLength = 0;
  #maxScale = 0;

  constructor(stage: Stage, emitter: Emitter, entity: Entity) {
    const { settings, rate } = emitter;
    const burstTotal = settings.bursts.reduce((sum, { count }) => sum + count, 0);
    this.emitter = emitter;
    this.entity = entity;
    this.#stage = stage;
    this.#ring = new SpawnRingBuffer(
      stage.resources,
      Math.ceil(rate * settings.lifetime[1]) + burstTotal + 2,
    );
    this.#getBuffer(entity.slot);
    this.#spawner = new ParticleSpawner(settings);
    this.#delivered = emitter.delivered;
  }

  get count(): number {
    return this.#ring.count;
  }

  /** Additive blending is order-independent, so only `blend` sprites are sorted. */
  get isSorted(): boolean {
    return this.emitter.settings.sort && this.entity.style?.queue === "blend";
  }

  /** If `time` is earlier than the last frame's, restarts the emitter and simulates up to it. */
  advance(time: number): void {
    const { emitter } = this;
    const { settings, worldMatrix, requested } = emitter;
    const ring = this.#ring;
    if (time < this.#time) this.#resetSimulation();
    this.#time = time;
    this.#earliestTime = Math.min(this.#earliestTime, time);
    this.#schedule ??= new SpawnSchedule(settings, settings.start ?? this.#earliestTime);

    const spawner = this.#spawner;
    const pathLength = this.#pathLength;
    this.#pathLength += spawner.updateTransform(worldMatrix, time);
    ring.removeUntil(time - settings.lifetime[1]);
    this.#schedule.advance(
      time,
      emitter.rate,
      requested - this.#delivered,
      (spawnTime, spriteId) => {
        const offset = ring.add(spawnTime, pathLength);
        spawner.writeRecord(ring.floats, offset, spawnTime, spriteId);
      },
    );
    this.#delivered = emitter.delivered = requested;

    const trailLength = ring.count ? this.#pathLength - ring.pathLengthAtOldest : 0;
    this.#maxScale = Math.max(this.#maxScale, getMaxScale(worldMatrix));
    this.boundingRadius =
      trailLength + computeMaxDisplacement(settings, this.#maxScale) + getMaxBounds(this.entity);
  }

  /** Requires the pipeline and bind groups to be set. Returns the number of draw calls. */
  draw(pass: GPURenderPassEncoder, slot: number): number {
    const { queue } = this.#stage.device;
    this.#timeData[0] = wrapTime(this.#time);
    const buffer = this.#getBuffer(slot);
    queue.writeBuffer(buffer, TIME_OFFSET * 4, this.#timeData);
    pass.setVertexBuffer(1, buffer);
    return this.isSorted ? this.#drawSorted(pass) : this.#drawRing(pass);
  }

  dispose(): void {
    this.#stage.resources.free(this.#ring.buffer);
    for (const buffer of this.#buffers.values()) this.#stage.resources.free(buffer);
    this.#sorted?.dispose();
  }

  #getBuffer(slot: number): GPUBuffer {
    let buffer = this.#buffers.get(slot);
    if (!buffer) {
      const floats = packEmitter(this.emitter.settings, slot);
      buffer = this.#stage.resources.buffer(GPUBufferUsage.VERTEX, floats);
      this.#buffers.set(slot, buffer);
    }
    return buffer;
  }

  #drawSorted(pass: GPURenderPassEncoder): number {
    this.#sorted ??= new SortedSpawnBuffer(this.#stage);
    pass.setVertexBuffer(0, this.#sorted.upload(this.#ring, this.emitter));
    pass.drawIndexed(SPRITE_INDEX_COUNT, this.count);
    return 1;
  }

  #drawRing(pass: GPURenderPassEncoder): number {
    this.#ring.upload(this.#stage.device.queue);
    pass.setVertexBuffer(0, this.#ring.buffer);
    let drawCount = 0;
    this.#ring.forEachRange((firstInstance, count) => {
      pass.drawIndexed(SPRITE_INDEX_COUNT, count, 0, 0, firstInstance);
      drawCount++;
    });
    return drawCount;
  }

  #resetSimulation(): void {
    this.#ring.removeUntil(Infinity);
    this.#schedule = undefined;
    this.#spawner = new ParticleSpawner(this.emitter.settings);
  }
}

/** Returns the largest `bounds` of the shaders of `first` and its later passes, in meters. */
function getMaxBounds(first: Entity): number {
  let maxBounds = 0;
  for (let entity: Entity | undefined = first; entity; entity = entity.next)
    maxBounds = Math.max(maxBounds, entity.step?.material.family.record.bounds ?? 0);
  return maxBounds;
}

function packEmitter(settings: SpriteSettings, slot: number): Float32Array<ArrayBuffer> {
  const { gravity, color, opacity, size, isLocal } = settings;
  const channels = [0, 1, 2].map((channel) => color.map((key) => key[channel]!));
  const floats = new Float32Array(SLOT_OFFSET + 1);
  floats.set(gravity);
  floats.set([color.length, opacity.length, size.length, Number(isLocal)], KEY_COUNTS_OFFSET);
  for (const [index, keys] of [...channels, opacity, size].entries()) {
    floats.set(keys, CURVES_OFFSET + index * MAX_KEYS);
  }
  new Uint32Array(floats.buffer)[SLOT_OFFSET] = slot;
  return floats;
}

/** The maximum distance of a sprite's corner from the emitter's position at spawn time. */
function computeMaxDisplacement(settings: SpriteSettings, scale: number): number {
  const { area, velocity, speed, gravity, size } = settings;
  const seconds = settings.lifetime[1];
  const launchDistance = Math.hypot(...area) / 2 + Math.hypot(...velocity) * speed[1] * seconds;
  const gravityDistance = (Math.hypot(...gravity) * seconds ** 2) / 2;
  return launchDistance * scale + gravityDistance + Math.max(...size) * Math.SQRT1_2;
}
