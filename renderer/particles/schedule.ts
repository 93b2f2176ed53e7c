/**
 * Computes when an emitter's sprites spawn. Each spawn's time and ID depend only on the settings,
 * not on the frame times, so the same seed and time always produce the same image.
 */

import { MAX_SPRITES, type SpriteSettings } from "./settings.ts";

/** `spriteId` seeds the sprite's random values. */
type SpawnCallback = (time: number, spriteId: number) => void;

/** Sprite IDs count down from here: the first for `bursts`, the second for `burst()` calls. */
const FIRST_BURST_ID = -1;
const FIRST_REQUEST_ID = -(2 ** 30);

export class SpawnSchedule {
  readonly #settings: SpriteSettings;
  readonly #start: number;
  /** The continuous sprite with ID `#phase` spawns at time `#anchor`. A rate change moves both. */
  #anchor: number;
  #phase = 0;
  #rate = 0;
  #nextContinuousId = 0;
  #nextBurst = 0;
  #nextBurstId = FIRST_BURST_ID;
  #nextRequestId = FIRST_REQUEST_ID;
  /** The time up to which spawns have been emitted. */
  #time: number;

  constructor(settings: SpriteSettings, start: number) {
    this.#settings = settings;
    this.#start = start;
    this.#anchor = start;
    this.#time = start;
  }

  /** Calls `onSpawn`, in time order, for each new spawn that can still be alive at `time`. */
  advance(time: number, rate: number, requested: number, onSpawn: SpawnCallback): void {
    const { bursts, lifetime } = this.#settings;
    const expiryTime = time - lifetime[1];
    if (rate !== this.#rate) this.#changeRate(rate);
    for (let burst = bursts[this.#nextBurst]; burst; burst = bursts[++this.#nextBurst]) {
      const burstTime = this.#start + burst.time;
      if (burstTime > time) break;
      this.#spawnContinuous(expiryTime, burstTime, onSpawn);
      if (burstTime > expiryTime) spawnBurst(burst.count, burstTime, this.#nextBurstId, onSpawn);
      this.#nextBurstId -= burst.count;
    }
    this.#spawnContinuous(expiryTime, time, onSpawn);
    spawnBurst(requested, time, this.#nextRequestId, onSpawn);
    this.#nextRequestId -= requested;
    this.#time = Math.max(time, this.#start);
  }

  #changeRate(rate: number): void {
    this.#phase += (this.#time - this.#anchor) * this.#rate;
    this.#anchor = this.#time;
    this.#rate = rate;
  }

  /** Skips expired sprites, so a large time step costs at most one lifetime of spawns. */
  #spawnContinuous(expiryTime: number, endTime: number, onSpawn: SpawnCallback): void {
    if (!this.#rate) return;
    const last = Math.floor(this.#computeSpriteId(endTime));
    const first = Math.max(
      this.#nextContinuousId,
      Math.floor(this.#computeSpriteId(expiryTime)) + 1,
      last - MAX_SPRITES,
    );
    for (let spriteId = first; spriteId <= last; spriteId++) {
      onSpawn(Math.min(this.#anchor + (spriteId - this.#phase) / this.#rate, endTime), spriteId);
    }
    this.#nextContinuousId = Math.max(this.#nextContinuousId, last + 1);
  }

  #computeSpriteId(time: number): number {
    return this.#phase + (time - this.#anchor) * this.#rate;
  }
}

function spawnBurst(count: number, time: number, firstId: number, onSpawn: SpawnCallback): void {
  for (let index = Math.max(count - MAX_SPRITES, 0); index < count; index++) {
    onSpawn(time, firstId - index);
  }
}
