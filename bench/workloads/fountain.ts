/** An emitter of additive sprites that is in steady state from the first frame. */
export interface Fountain {
  /** The number of live sprites. */
  readonly spriteCount: number;
  readonly seed: number;
}

/** Units are seconds, meters and degrees. */
export const LIFETIME = 2;
export const SPEED = 6;
export const SPREAD = 30;
export const GRAVITY = -5;
export const SIZE = 0.05;
export const CAMERA_DISTANCE = 12;

export const FRAME_COUNT = 40;
