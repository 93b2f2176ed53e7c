/** Emitter options, and their validated form with all defaults applied. */

import { formatMessage } from "../../format/messages.ts";
import type { Color, Vec3 } from "../../runtime/index.ts";
import { TIME_PERIOD } from "../../runtime/structs.ts";
import { toLinear } from "../tree/color.ts";

/** A constant, or the minimum and maximum of a uniform distribution. */
export type NumberRange = number | readonly [min: number, max: number];

interface Burst {
  /** Seconds after the emitter starts. Default: 0. */
  readonly time?: number;
  readonly count: number;
}

export interface SpriteOptions {
  /** Sprites per second. Default: 10, or 0 if there are `bursts`. */
  readonly rate?: number;
  readonly bursts?: readonly Burst[];
  /** In seconds. Default: 1. */
  readonly lifetime?: NumberRange;
  /** In meters per second, in the emitter's local space. Default: `[0, 1, 0]`. */
  readonly velocity?: Vec3;
  /** The maximum angle from the direction of `velocity`: 0 to 180 degrees. Default: 0. */
  readonly spread?: number;
  /** Multiplies each sprite's velocity. Default: 1. */
  readonly speed?: NumberRange;
  /** In meters per second squared, in world space. Default: none. */
  readonly gravity?: Vec3;
  /** The width, height and depth of the box in which sprites spawn. Default: a point. */
  readonly area?: Vec3;
  /** The width in meters: a curve of 1 to 4 keys, evenly spaced over the lifetime. Default: 0.1. */
  readonly size?: number | readonly number[];
  /** A curve, like `size`. Default: white. */
  readonly color?: Color | readonly Color[];
  /** A curve, like `size`. Default: `[1, 0]`. */
  readonly opacity?: number | readonly number[];
  /** In `local` space, sprites move with the emitter. Default: `world`. */
  readonly space?: "world" | "local";
  /** Whether `blend` sprites draw back to front, which costs one sort per frame. Default: true. */
  readonly sort?: boolean;
  /** The random seed. Default: the emitter's `random`, which differs between emitters. */
  readonly seed?: number;
  /** The time at which emission starts, in seconds. Default: the time of its first frame. */
  readonly start?: number;
}

export interface SpriteSettings {
  /** Sorted by ascending `time`. */
  readonly bursts: readonly Required<Burst>[];
  readonly lifetime: readonly [number, number];
  readonly velocity: Vec3;
  readonly spread: number;
  readonly speed: readonly [number, number];
  readonly gravity: Vec3;
  readonly area: Vec3;
  readonly size: readonly number[];
  readonly color: readonly Vec3[];
  readonly opacity: readonly number[];
  readonly isLocal: boolean;
  readonly sort: boolean;
  readonly seed: number;
  readonly start: number | undefined;
}

export const MAX_KEYS = 4;

/** The maximum number of live sprites per emitter. Beyond it, the oldest are evicted. */
export const MAX_SPRITES: number = 2 ** 20;

export function toSettings(options: SpriteOptions, defaultSeed: number): SpriteSettings {
  const { bursts = [], lifetime = 1, speed = 1, size = 0.1, opacity = [1, 0], start } = options;
  const { velocity = [0, 1, 0], gravity = [0, 0, 0], area = [0, 0, 0] } = options;
  const { color = "#ffffff", space = "world", spread = 0, seed = defaultSeed } = options;
  const isSingleColor = typeof color === "string" || typeof color[0] === "number";
  return {
    bursts: bursts.map(toBurst).sort((a, b) => a.time - b.time),
    // The shader's time wraps at `TIME_PERIOD`, so a lifetime is limited to half of that.
    lifetime: toRange("lifetime", lifetime, TIME_PERIOD / 2),
    velocity: toVector("velocity", velocity),
    spread: validateNumber("spread", spread, 0, 180),
    speed: toRange("speed", speed),
    gravity: toVector("gravity", gravity),
    area: toVector("area", area),
    size: toCurveKeys("size", [size].flat()).map((key) => validateNumber("size", key, 0)),
    color: toCurveKeys("color", (isSingleColor ? [color] : color) as Color[]).map(toLinear),
    opacity: toCurveKeys("opacity", [opacity].flat()).map((key) =>
      validateNumber("opacity", key, 0, 1),
    ),
    isLocal: validateChoice("space", space, "world", "local") === "local",
    sort: options.sort ?? true,
    seed: validateNumber("seed", seed),
    start: start === undefined ? undefined : validateNumber("start", start),
  };
}

export function validateNumber(
  name: string,
  value: number,
  min: number = -Infinity,
  max: number = Infinity,
): number {
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  const limits = [
    min > -Infinity && formatMessage` from ${min}`,
    max < Infinity && formatMessage` up to ${max}`,
  ];
  const expected = formatMessage`a finite number${limits.filter(Boolean).join("")}`;
  throw new RangeError(formatMessage`emitter(): ${name} must be ${expected}, got ${value}.`);
}

export function validateChoice<Choice extends string>(
  name: string,
  value: Choice,
  first: Choice,
  second: Choice,
): Choice {
  if (value === first || value === second) return value;
  throw new TypeError(
    formatMessage`emitter(): ${name} must be "${first}" or "${second}", got "${value}".`,
  );
}

export function toBurstCount(count: number): number {
  return Math.round(validateNumber("burst", count, 0, MAX_SPRITES));
}

function toBurst({ time = 0, count }: Burst): Required<Burst> {
  return { time: validateNumber("burst time", time, 0), count: toBurstCount(count) };
}

function toRange(name: string, range: NumberRange, max?: number): [number, number] {
  const [low, high] = typeof range === "object" ? range : [range, range];
  return [validateNumber(name, low, 0, max), validateNumber(name, high, low, max)];
}

function toVector(name: string, vector: Vec3): Vec3 {
  if (vector.length !== 3) {
    throw new TypeError(
      formatMessage`emitter(): ${name} must be an array of three numbers, got ${vector}.`,
    );
  }
  const [x, y, z] = vector;
  return [validateNumber(name, x), validateNumber(name, y), validateNumber(name, z)];
}

function toCurveKeys<Key>(name: string, keys: readonly Key[]): readonly Key[] {
  if (keys.length > 0 && keys.length <= MAX_KEYS) return keys;
  throw new RangeError(
    formatMessage`emitter(): ${name} must have 1 to ${MAX_KEYS} keys, got ${keys.length}.`,
  );
}
