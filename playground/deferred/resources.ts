/** The renderer's buffers and textures, all allocated before the first frame. */

import { GBUFFER_TARGETS, OIT_TARGETS } from "shaderkiln/hd";
import { FRAME_BYTES, MODEL_BYTES, type Runtime } from "shaderkiln/runtime";
import type { PackedMeshes } from "./meshes.ts";

export const HDR_FORMAT = "rgba16float";
export const DEPTH_FORMAT = "depth32float";

const SHADOW_SIZE = 1024;
const HIT_BYTES = 32;
export const HIT_COUNTER_BYTES = 16;

export interface Resources {
  readonly frame: GPUBuffer;
  readonly sunFrame: GPUBuffer;
  readonly models: GPUBuffer;
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
  readonly instances: GPUBuffer;
  /** One uniform buffer per object, containing its model index. */
  readonly modelIndexBuffers: readonly GPUBuffer[];
  readonly bvh: GPUBuffer;
  readonly hits: GPUBuffer;
  readonly queues: GPUBuffer;
  readonly hitCounters: GPUBuffer;
  readonly shadowMap: GPUTextureView;
  readonly depth: GPUTextureView;
  readonly gbuffer: readonly GPUTextureView[];
  readonly reflections: GPUTextureView;
  readonly color: GPUTextureView;
  readonly oitTargets: readonly GPUTextureView[];
}

export function createResources(
  { device }: Runtime,
  meshes: PackedMeshes,
  size: [number, number],
): Resources {
  const { COPY_DST, INDEX, INDIRECT, STORAGE, UNIFORM, VERTEX } = GPUBufferUsage;
  const { RENDER_ATTACHMENT, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
  const createBuffer = (usage: number, byteLength: number): GPUBuffer =>
    device.createBuffer({ size: byteLength, usage: usage | COPY_DST });
  const createBufferWithData = (usage: number, data: ArrayBufferView<ArrayBuffer>): GPUBuffer => {
    const buffer = createBuffer(usage, data.byteLength);
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const createTextureView = (
    format: GPUTextureFormat,
    usage: number = RENDER_ATTACHMENT,
    extent = size,
  ): GPUTextureView =>
    device.createTexture({ format, size: extent, usage: usage | TEXTURE_BINDING }).createView();
  const modelIndices = [...meshes.ranges.keys()];
  return {
    frame: createBuffer(UNIFORM, FRAME_BYTES),
    sunFrame: createBuffer(UNIFORM, FRAME_BYTES),
    models: createBuffer(STORAGE, modelIndices.length * MODEL_BYTES),
    vertices: createBufferWithData(VERTEX | STORAGE, meshes.vertices),
    indices: createBufferWithData(INDEX | STORAGE, meshes.indices),
    instances: createBufferWithData(VERTEX, Uint32Array.from(modelIndices)),
    modelIndexBuffers: modelIndices.map((model) =>
      createBufferWithData(UNIFORM, Uint32Array.of(model)),
    ),
    bvh: createBufferWithData(STORAGE, meshes.bvh),
    hits: createBuffer(STORAGE, size[0] * size[1] * HIT_BYTES),
    queues: createBuffer(STORAGE, size[0] * size[1] * modelIndices.length * 4),
    hitCounters: createBuffer(STORAGE | INDIRECT, modelIndices.length * HIT_COUNTER_BYTES),
    shadowMap: createTextureView(DEPTH_FORMAT, RENDER_ATTACHMENT, [SHADOW_SIZE, SHADOW_SIZE]),
    depth: createTextureView(DEPTH_FORMAT),
    gbuffer: GBUFFER_TARGETS.map(({ format }) => createTextureView(format)),
    reflections: createTextureView(HDR_FORMAT, RENDER_ATTACHMENT | STORAGE_BINDING),
    color: createTextureView(HDR_FORMAT),
    oitTargets: OIT_TARGETS.map(({ format }) => createTextureView(format)),
  };
}
