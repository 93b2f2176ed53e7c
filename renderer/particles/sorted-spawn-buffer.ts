/** A back-to-front copy of an emitter's spawn records, rebuilt every frame. */

import type { Vec3 } from "../../runtime/index.ts";
import { DepthSorter } from "../draw/depth-sorter.ts";
import { dot, getColumn } from "../tree/matrix.ts";
import type { Stage } from "../view/extension.ts";
import { WordBuffer } from "../view/word-buffer.ts";
import type { Emitter } from "./emitter.ts";
import type { SpawnRingBuffer } from "./ring-buffer.ts";
import { SPAWN_RECORD_FLOATS, VELOCITY_OFFSET } from "./spawner.ts";

export class SortedSpawnBuffer {
  readonly #stage: Stage;
  readonly #sorter = new DepthSorter();
  readonly #copy: WordBuffer;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#copy = new WordBuffer(stage.resources, GPUBufferUsage.VERTEX);
  }

  /** Returns the sorted vertex buffer. At equal depth, older sprites come first. */
  upload(ring: SpawnRingBuffer, emitter: Emitter): GPUBuffer {
    const copy = this.#copy;
    const records = new Uint32Array(ring.floats.buffer);
    this.#computeDepths(ring, emitter);
    copy.reserve(ring.count * SPAWN_RECORD_FLOATS);
    this.#sorter.drain((index, sortedIndex) => {
      const offset = ring.getRecordOffset(index);
      for (let word = 0; word < SPAWN_RECORD_FLOATS; word++) {
        copy.set(sortedIndex * SPAWN_RECORD_FLOATS + word, records[offset + word]!);
      }
    });
    copy.upload(this.#stage.device.queue);
    return copy.buffer;
  }

  dispose(): void {
    this.#stage.resources.free(this.#copy.buffer);
  }

  /** Evaluates the trajectory of `prelude/features/sprites.wgsl` along the view axis only. */
  #computeDepths(ring: SpawnRingBuffer, { settings, worldMatrix }: Emitter): void {
    const { forward, time } = this.#stage.frame;
    const { floats } = ring;
    const projectAxis = (column: number): number => dot(forward, getColumn(worldMatrix, column));
    const [x, y, z]: Vec3 = settings.isLocal
      ? [projectAxis(0), projectAxis(1), projectAxis(2)]
      : forward;
    const projectVector = (offset: number): number =>
      floats[offset]! * x + floats[offset + 1]! * y + floats[offset + 2]! * z;
    const halfAcceleration = dot(forward, settings.gravity) / 2;
    for (let index = 0; index < ring.count; index++) {
      const offset = ring.getRecordOffset(index);
      const age = time - ring.getSpawnTime(index);
      const meanSpeed = projectVector(offset + VELOCITY_OFFSET) + halfAcceleration * age;
      this.#sorter.add(index, projectVector(offset) + meanSpeed * age);
    }
  }
}
