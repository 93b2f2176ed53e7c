/** Computes a sprite's spawn record from its ID and the emitter's transform at spawn time. */

import type { Vec3 } from "../../runtime/index.ts";
import { wrapTime } from "../../runtime/structs.ts";
import { createIdentity, type Matrix } from "../tree/matrix.ts";
import type { SpriteSettings } from "./settings.ts";

/** `pl_Birth`, in floats: position and spawn time, velocity and lifetime, a random number. */
export const SPAWN_RECORD_FLOATS = 9;
const TIME_OFFSET = 3;
export const VELOCITY_OFFSET = 4;
const LIFETIME_OFFSET = 7;
const RANDOM_OFFSET = 8;

export class ParticleSpawner {
  readonly #settings: SpriteSettings;
  readonly #seed: number;
  /** An orthogonal basis: the velocity, and two perpendicular vectors of the same length. */
  readonly #basis: readonly [Vec3, Vec3, Vec3];
  /** `1 - cos(spread)`: the range of the cosine of a sprite's angle to the velocity. */
  readonly #cosineRange: number;
  /** The emitter's previous and current world matrix. In local space both stay the identity. */
  readonly #previousMatrix = createIdentity();
  readonly #currentMatrix = createIdentity();
  #previousTime = 0;
  #currentTime: number | undefined;
  #randomState = 0;

  constructor(settings: SpriteSettings) {
    const [low = 0, high = 0] = new Int32Array(Float64Array.of(settings.seed).buffer);
    this.#settings = settings;
    this.#seed = hashWord(low ^ hashWord(high));
    this.#basis = createBasis(settings.velocity);
    this.#cosineRange = 1 - Math.cos((settings.spread * Math.PI) / 180);
  }

  /** Starts a frame. Returns the distance that the emitter moved since the last one, in meters. */
  updateTransform(world: Matrix, time: number): number {
    if (this.#settings.isLocal) return 0;
    const [previous, current] = [this.#previousMatrix, this.#currentMatrix];
    previous.set(this.#currentTime === undefined ? world : current);
    current.set(world);
    this.#previousTime = this.#currentTime ?? time;
    this.#currentTime = time;
    return Math.hypot(
      current[12] - previous[12],
      current[13] - previous[13],
      current[14] - previous[14],
    );
  }

  writeRecord(out: Float32Array, offset: number, time: number, spriteId: number): void {
    const { area, speed, lifetime } = this.#settings;
    const [forward, tangent, bitangent] = this.#basis;
    this.#randomState = hashWord(spriteId) ^ this.#seed;
    // Samples a spherical cap uniformly.
    const cosine = 1 - this.#generateRandom() * this.#cosineRange;
    const sine = Math.sqrt(1 - cosine * cosine);
    const azimuth = this.#generateRandom() * 2 * Math.PI;
    const tangentWeight = sine * Math.cos(azimuth);
    const bitangentWeight = sine * Math.sin(azimuth);
    const speedFactor = this.#sampleRange(speed);
    for (let component = 0; component < 3; component++) {
      const sampledDirection =
        forward[component]! * cosine +
        tangent[component]! * tangentWeight +
        bitangent[component]! * bitangentWeight;
      out[offset + component] = (this.#generateRandom() - 0.5) * area[component]!;
      out[offset + VELOCITY_OFFSET + component] = sampledDirection * speedFactor;
    }
    out[offset + TIME_OFFSET] = wrapTime(time);
    out[offset + LIFETIME_OFFSET] = this.#sampleRange(lifetime);
    out[offset + RANDOM_OFFSET] = this.#generateRandom();
    if (this.#currentTime === undefined) return;
    // Interpolate the transform within the frame, so a fast emitter spaces its sprites evenly.
    const frameDuration = this.#currentTime - this.#previousTime;
    const fraction = frameDuration > 0 ? Math.max(time - this.#previousTime, 0) / frameDuration : 1;
    this.#transformToWorld(out, offset, 1, fraction);
    this.#transformToWorld(out, offset + VELOCITY_OFFSET, 0, fraction);
  }

  /** `w` is 1 for a point, and 0 for a direction. */
  #transformToWorld(out: Float32Array, offset: number, w: number, fraction: number): void {
    const x = out[offset]!;
    const y = out[offset + 1]!;
    const z = out[offset + 2]!;
    for (let row = 0; row < 3; row++) {
      const from = multiplyRow(this.#previousMatrix, row, x, y, z, w);
      out[offset + row] =
        from + (multiplyRow(this.#currentMatrix, row, x, y, z, w) - from) * fraction;
    }
  }

  #sampleRange(range: readonly [number, number]): number {
    return range[0] + (range[1] - range[0]) * this.#generateRandom();
  }

  /** Returns a number in [0, 1) with 24 bits, which an `f32` represents exactly. */
  #generateRandom(): number {
    this.#randomState = (this.#randomState + 0x9e3779b9) | 0;
    return (hashWord(this.#randomState) >>> 8) / 2 ** 24;
  }
}

function multiplyRow(
  matrix: Matrix,
  row: number,
  x: number,
  y: number,
  z: number,
  w: number,
): number {
  return matrix[row]! * x + matrix[row + 4]! * y + matrix[row + 8]! * z + matrix[row + 12]! * w;
}

/** A 32-bit integer hash in which every input bit affects every output bit. */
function hashWord(word: number): number {
  const firstRound = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  const secondRound = Math.imul(firstRound ^ (firstRound >>> 15), 0x735a2d97);
  return secondRound ^ (secondRound >>> 15);
}

function createBasis([x, y, z]: Vec3): [Vec3, Vec3, Vec3] {
  const length = Math.hypot(x, y, z);
  const yaw = Math.atan2(z, x);
  const [cosine, sine] = [Math.cos(yaw), Math.sin(yaw)];
  return [
    [x, y, z],
    [-sine * length, 0, cosine * length],
    [-cosine * y, Math.hypot(x, z), -sine * y],
  ];
}
