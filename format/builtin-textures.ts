/**
 * The built-in textures, which need no file. They are RGBA8 like any image, so a `color` slot
 * decodes them as sRGB. The runtime uploads them, and the compiler samples them for fallbacks.
 */

/** A square of RGBA8 texels, row by row from the top. */
export interface BuiltinTexels {
  readonly size: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

const SOLID_COLORS = new Map([
  ["white", [255, 255, 255, 255]],
  ["black", [0, 0, 0, 255]],
  ["flat", [128, 128, 255, 255]],
]);

export const NOISE_TEXTURE_NAME = "builtin:noise";
const NOISE_SIZE = 128;
/** Texels per cell and weight per octave. Each divides the texture's size, so the noise tiles. */
const OCTAVES = [
  [16, 4 / 7],
  [8, 2 / 7],
  [4, 1 / 7],
] as const;
/** A sum of octaves clusters around 0.5. This factor restores the full range. */
const CONTRAST = 1.4;

let cachedNoise: BuiltinTexels | undefined;

export function isSolidTexture(name: string): boolean {
  return SOLID_COLORS.has(name);
}

/** Returns the texels of a built-in texture, or `undefined` for any other name. */
export function getBuiltinTexels(name: string): BuiltinTexels | undefined {
  if (name === NOISE_TEXTURE_NAME) {
    cachedNoise ??= createNoise(NOISE_SIZE, 2);
    return cachedNoise;
  }
  const solidColor = SOLID_COLORS.get(name);
  return solidColor && { size: 1, bytes: new Uint8Array(solidColor) };
}

/** Generates smooth value noise, with a different seed in each channel. */
export function createNoise(size: number, axisCount: number): BuiltinTexels {
  const sums = new Float64Array(size ** axisCount * 4).fill(127.5 * (1 - CONTRAST));
  for (const [cellSize, weight] of OCTAVES) {
    const cells = size / cellSize;
    let grid = new Float64Array(cells ** axisCount * 4).map((_, index) => {
      const corner = index >> 2;
      const seed = (corner % cells) | ((corner / cells) << 8) | (cells << 16) | ((index & 3) << 24);
      return hashToUnitFloat(seed) * weight * CONTRAST * 255;
    });
    for (let axis = 0; axis < axisCount; axis++) {
      const upsampled = axis < axisCount - 1 ? new Float64Array(grid.length * cellSize) : sums;
      addUpsampled(upsampled, grid, cells, size ** axis * 4);
      grid = upsampled;
    }
  }
  return { size, bytes: new Uint8Array(new Uint8ClampedArray(sums).buffer) };
}

/** Upsamples one axis of `grid` with smoothstep, adding to `sums`. The axis has `cells` values. */
function addUpsampled(sums: Float64Array, grid: Float64Array, cells: number, stride: number): void {
  for (let step = 0; step * stride < sums.length; step++) {
    const position = (step * grid.length) / sums.length;
    const cell = Math.floor(position);
    const next = (cell + 1) % cells ? cell + 1 : cell + 1 - cells;
    const blendFactor = (position - cell) ** 2 * (3 - 2 * (position - cell));
    for (let index = 0; index < stride; index++) {
      const from = grid[cell * stride + index] as number;
      const to = grid[next * stride + index] as number;
      (sums[step * stride + index] as number) += from + (to - from) * blendFactor;
    }
  }
}

/** The PCG hash of `seed`, mapped to [0, 1). */
function hashToUnitFloat(seed: number): number {
  const state = Math.imul(seed, 747796405) + 2891336453;
  const word = Math.imul((state >>> ((state >>> 28) + 4)) ^ state, 277803737);
  return (((word >>> 22) ^ word) >>> 0) / 2 ** 32;
}
