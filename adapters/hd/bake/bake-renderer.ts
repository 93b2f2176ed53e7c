/**
 * Bakes one material at a time: renders it into four float targets, reads them back to detect
 * constant maps, and copies the others into textures on the GPU. Never blocks a frame.
 */

import { CAMERA_BYTES, packCamera } from "../../../format/camera.ts";
import { ALL_CAPABILITIES } from "../../../format/host-capabilities.ts";
import { formatMessage } from "../../../format/messages.ts";
import { SAMPLE_SCENE } from "../../../format/sample-scene.ts";
import { BAKE_VARIANT } from "../../../prelude/hd-variants.ts";
import type { RuntimeCore } from "../../../runtime/core.ts";
import type { AnyMaterial } from "../../../runtime/materials/types.ts";
import type { PipelineEntry } from "../../../runtime/pipelines/cache.ts";
import type { PassOptions } from "../../../runtime/pipelines/types.ts";
import { FRAME_BYTES, MODEL_BYTES, packFrame, packModel } from "../../../runtime/structs.ts";
import {
  createMipmappedTexture,
  createTextureUploader,
  type TextureUploader,
} from "../../../runtime/textures/uploader.ts";
import { MeshlessPass } from "../meshless-pass.ts";
import {
  type BakedMap,
  type BakedMaps,
  getConstantTexel,
  MAP_FORMATS,
  TEXEL_BYTES,
} from "./maps.ts";

const FORMAT = "rgba16float";
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** The alignment that WebGPU requires of `bytesPerRow` in a texture-to-buffer copy. */
const ROW_ALIGNMENT = 256;

interface BakeTarget {
  readonly name: keyof BakedMaps;
  readonly target: GPUTexture;
  readonly readback: GPUBuffer;
}

/** A bake waits for the material's pipeline, so it needs no shared fallback pipeline. */
class BakePass extends MeshlessPass {
  override getSharedFallbackEntry(material: AnyMaterial): PipelineEntry {
    return this.getMaterialEntry(material);
  }
}

/** Each target must fit in one texture and in one readback buffer. */
export function getMaxBakeSize({
  maxTextureDimension2D,
  maxBufferSize,
}: GPUSupportedLimits): number {
  const texelAlignment = ROW_ALIGNMENT / TEXEL_BYTES;
  const side = Math.floor(Math.sqrt(maxBufferSize / TEXEL_BYTES) / texelAlignment) * texelAlignment;
  return Math.min(side, maxTextureDimension2D);
}

export class BakeRenderer {
  readonly #core: RuntimeCore;
  readonly #size: number;
  readonly #bytesPerRow: number;
  readonly #bakeTargets: BakeTarget[];
  readonly #frameBuffer: GPUBuffer;
  readonly #modelBuffer: GPUBuffer;
  readonly #pass: BakePass;
  readonly #removePrewarmHook: () => void;
  #uploader: TextureUploader | undefined;

  constructor(core: RuntimeCore, size: number, draws: PassOptions["draws"]) {
    const { device } = core;
    const { COPY_DST, MAP_READ, STORAGE, UNIFORM } = GPUBufferUsage;
    const { COPY_SRC, RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
    this.#core = core;
    this.#size = size;
    this.#bytesPerRow = Math.ceil((size * TEXEL_BYTES) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC;
    this.#bakeTargets = Object.keys(MAP_FORMATS).map((name) => ({
      name: name as keyof BakedMaps,
      target: device.createTexture({ size: [size, size], format: FORMAT, usage }),
      readback: device.createBuffer({ size: this.#bytesPerRow * size, usage: COPY_DST | MAP_READ }),
    }));
    this.#frameBuffer = device.createBuffer({
      size: FRAME_BYTES + CAMERA_BYTES,
      usage: UNIFORM | COPY_DST,
    });
    this.#modelBuffer = device.createBuffer({ size: MODEL_BYTES, usage: STORAGE | COPY_DST });
    const camera = { ...SAMPLE_SCENE, viewProjection: IDENTITY };
    const frame = packFrame({ ...camera, parallel: true, resolution: [size, size] });
    device.queue.writeBuffer(this.#frameBuffer, 0, frame);
    device.queue.writeBuffer(this.#frameBuffer, FRAME_BYTES, packCamera(SAMPLE_SCENE));
    this.#pass = this.#createPass(draws);
    this.#removePrewarmHook = core.onPrewarm(() => [this.#getUploader().ready]);
  }

  /** Reuses the textures from `getPreviousMaps` where still needed. Calls must not overlap. */
  async bake(
    material: AnyMaterial,
    getPreviousMaps: () => BakedMaps | undefined,
  ): Promise<BakedMaps> {
    await this.#drawWhenReady(material);
    await Promise.all(this.#bakeTargets.map(({ readback }) => readback.mapAsync(GPUMapMode.READ)));
    const maps = this.#bakeTargets.map((bakeTarget) => [
      bakeTarget.name,
      this.#toMap(bakeTarget, getPreviousMaps()?.[bakeTarget.name]),
    ]);
    return Object.fromEntries(maps);
  }

  dispose(): void {
    this.#removePrewarmHook();
    this.#pass.dispose();
    const targetResources = this.#bakeTargets.flatMap(({ target, readback }) => [target, readback]);
    for (const resource of [this.#frameBuffer, this.#modelBuffer, ...targetResources])
      resource.destroy();
  }

  #createPass(draws: PassOptions["draws"]): BakePass {
    const visibility = GPUShaderStage.FRAGMENT;
    const layout = this.#core.layout([
      { binding: 0, visibility, buffer: {} },
      { binding: 1, visibility, buffer: { type: "read-only-storage" } },
    ]);
    const entries = [this.#frameBuffer, this.#modelBuffer].map((buffer, binding) => ({
      binding,
      resource: { buffer },
    }));
    const group = this.#core.device.createBindGroup({ layout, entries });
    const targets = this.#bakeTargets.map(({ target }) => ({ format: target.format }));
    const descriptor = { variant: BAKE_VARIANT, state: { vertex: {}, fragment: { targets } } };
    return new BakePass(
      this.#core,
      { layout, bindGroup: () => group, draws, meshes: [], supplies: ALL_CAPABILITIES },
      descriptor,
    );
  }

  /** Lazy, because creating the uploader starts compiling its pipelines. */
  #getUploader(): TextureUploader {
    this.#uploader ??= createTextureUploader(this.#core, Object.values(MAP_FORMATS));
    return this.#uploader;
  }

  /** Waits for `material`'s textures and pipeline (its fallback on failure), then draws. */
  async #drawWhenReady(material: AnyMaterial): Promise<void> {
    const core = this.#core;
    for (;;) {
      if (!core.passes.has(this.#pass))
        throw new Error(formatMessage`bake(): the baker has been disposed.`);
      const materialEntry = this.#pass.getMaterialEntry(material);
      const entry = materialEntry.error ? this.#pass.getFallbackEntry(material) : materialEntry;
      for (const requiredEntry of [materialEntry, entry])
        core.requestPipeline(requiredEntry, material.family.record.name);
      if (entry.error) throw new Error(entry.error);
      const blockIndex = core.materialBindGroups.requestResources(material);
      core.materialBindGroups.textures?.load();
      const uploader = this.#getUploader();
      const pendingLoads = [...(core.materialBindGroups.textures?.pending ?? [])];
      if (entry.pipeline && uploader.isReady && pendingLoads.length === 0) {
        return this.#submitDraw(material, entry, blockIndex);
      }
      await Promise.all([entry.done, uploader.ready, ...pendingLoads]);
    }
  }

  #submitDraw(
    material: AnyMaterial,
    { pipeline, request }: PipelineEntry,
    blockIndex: number,
  ): void {
    const { device, materialBindGroups, paramAllocator } = this.#core;
    const model = packModel(material, blockIndex, { matrix: IDENTITY, random: 0.5 });
    device.queue.writeBuffer(this.#modelBuffer, 0, model);
    paramAllocator.upload();
    const encoder = device.createCommandEncoder();
    const renderPass = encoder.beginRenderPass({
      colorAttachments: this.#bakeTargets.map(({ target }) => ({
        view: target.createView(),
        loadOp: "clear",
        storeOp: "store",
      })),
    });
    const [, layout] = request.layouts;
    renderPass.setPipeline(pipeline as GPURenderPipeline);
    renderPass.setBindGroup(0, this.#pass.options.bindGroup());
    if (layout) renderPass.setBindGroup(1, materialBindGroups.getBindGroup(material, layout));
    renderPass.draw(3);
    renderPass.end();
    for (const { target, readback } of this.#bakeTargets) {
      const destination = { buffer: readback, bytesPerRow: this.#bytesPerRow };
      encoder.copyTextureToBuffer({ texture: target }, destination, [this.#size, this.#size]);
    }
    device.queue.submit([encoder.finish()]);
  }

  #toMap({ name, target, readback }: BakeTarget, previousMap: BakedMap | undefined): BakedMap {
    const factor = getConstantTexel(readback.getMappedRange(), this.#size, this.#bytesPerRow);
    readback.unmap();
    if (factor) {
      if (previousMap?.texture) this.#core.invalidate(previousMap.texture);
      return { factor };
    }
    const texture =
      previousMap?.texture ??
      createMipmappedTexture(this.#core.device, MAP_FORMATS[name], [this.#size, this.#size], 1);
    // The upload is a generator, which runs only when iterated.
    Array.from(this.#getUploader().uploadLayer(texture, 0, target));
    return { factor: [1, 1, 1, 1], texture };
  }
}
