/** Valley terrain in square cells, with a gravel road through a flat area at the origin. */

import { smoothstep } from "../shared/math.ts";
import { sampleFractalNoise } from "./noise.ts";
import { type SurfaceArrays, tessellateSurface } from "./parametric-surface.ts";

interface TerrainCell {
  readonly shape: SurfaceArrays;
  readonly layerMap: GPUTexture;
}

const CELL_SIZE_METERS = 80;
const CELL_SEGMENTS = 80;
const CELL_ORIGINS = [-160, -80, 0, 80];
/** Layer map size in texels. Border texels lie on the cell's edges, so adjacent maps match. */
const LAYER_MAP_SIZE = 161;

function getRoadDistance(x: number, z: number): number {
  return Math.abs(z - 9 * (1 - Math.cos(x / 16)) * Math.sin(x / 45 + 2));
}

function getHeight(x: number, z: number): number {
  const elevationScale = smoothstep(14, 150, Math.hypot(x * 0.8, z));
  const ridges = 1 - Math.hypot(2 * sampleFractalNoise(x / 85 + 40, z / 85 + 43, 5) - 1, 0.06);
  const detailHeight =
    (sampleFractalNoise(x / 11 + 90, z / 11 + 90, 3) - 0.4) *
    smoothstep(4, 20, getRoadDistance(x, z));
  return elevationScale * ridges ** 2 * 66 + detailHeight * 3;
}

/** Red is the grass weight and green the gravel weight. The material's rules add rock and snow. */
function createLayerMap(device: GPUDevice, left: number, top: number): GPUTexture {
  const bytes = new Uint8Array(LAYER_MAP_SIZE * LAYER_MAP_SIZE * 4);
  const metersPerTexel = CELL_SIZE_METERS / (LAYER_MAP_SIZE - 1);
  for (let texel = 0; texel < LAYER_MAP_SIZE * LAYER_MAP_SIZE; texel++) {
    const x = left + (texel % LAYER_MAP_SIZE) * metersPerTexel;
    const z = top + Math.floor(texel / LAYER_MAP_SIZE) * metersPerTexel;
    const noisyRoadDistance =
      getRoadDistance(x, z) + sampleFractalNoise(x / 3 + 99, z / 3 + 99, 2) * 2;
    const gravel = Math.round(
      smoothstep(5.5, 1.5, noisyRoadDistance) * smoothstep(70, 50, Math.abs(x)) * 255,
    );
    bytes.set([255 - gravel, gravel], texel * 4);
  }
  const size = [LAYER_MAP_SIZE, LAYER_MAP_SIZE];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format: "rgba8unorm", usage });
  device.queue.writeTexture({ texture }, bytes, { bytesPerRow: LAYER_MAP_SIZE * 4 }, size);
  return texture;
}

export function createCells(device: GPUDevice): TerrainCell[] {
  return CELL_ORIGINS.flatMap((left) =>
    CELL_ORIGINS.map((top) => ({
      shape: tessellateSurface(CELL_SEGMENTS, CELL_SEGMENTS, (u, v) => {
        const [x, z] = [left + u * CELL_SIZE_METERS, top + v * CELL_SIZE_METERS];
        return [x, getHeight(x, z), z];
      }),
      layerMap: createLayerMap(device, left, top),
    })),
  );
}
