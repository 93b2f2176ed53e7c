/** Uploads pixels of any size to one layer of a texture, and generates its mipmaps. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { DEFAULT_SAMPLER, type SamplerState } from "../../format/samplers.ts";
import { TEXTURE_FORMATS, type TextureFormat } from "../../format/texture-formats.ts";
import { resamplePass } from "../../prelude/generated/chunks.ts";
import type { TextureSource } from "../materials/types.ts";
import {
  getPixelSize,
  isGpuTexture,
  isRawPixels,
  type PixelSource,
  type TextureSize,
} from "./sources.ts";
import type { TextureHost } from "./types.ts";
import { needsSrgbDecoding } from "./view-targets.ts";

/** The maximum number of bytes staged before waiting for the queue to drain. */
export const MAX_STAGING_BYTES: number = 16 * 2 ** 20;

const CLAMPING_SAMPLER: SamplerState = {
  ...DEFAULT_SAMPLER,
  addressModeU: "clamp-to-edge",
  addressModeV: "clamp-to-edge",
};

export interface LayerUploader {
  /** Creates a texture with mipmaps, to which `sources` will be uploaded. */
  createTexture(
    format: TextureFormat,
    size: TextureSize,
    layerCount: number,
    sources: readonly TextureSource[],
  ): GPUTexture;
  /** Binds `source` for filtering, which raises a device error if it cannot be sampled. */
  createSourceBindGroup(source: GPUTexture): GPUBindGroup;
  /** Whether `ready` has resolved, which `uploadLayer` requires. */
  readonly isReady: boolean;
  readonly ready: Promise<unknown>;
  /** Uploads lazily, as it is iterated. Yields the staging size in bytes before each copy. */
  uploadLayer(
    texture: GPUTexture,
    layer: number,
    pixels: PixelSource,
    clampsEdges?: boolean,
  ): Iterable<number>;
}

export interface TextureUploader extends LayerUploader {
  /** The result is cached by the identity of `state`. */
  getSampler(state: SamplerState): GPUSampler;
}

function toUnormFormat(format: GPUTextureFormat): GPUTextureFormat {
  return format.replace("-srgb", "") as GPUTextureFormat;
}

/** `source` is any of the textures that will be copied to it. */
export function createMipmappedTexture(
  device: GPUDevice,
  format: GPUTextureFormat,
  size: TextureSize,
  layers: number,
  source?: GPUTexture,
): GPUTexture {
  const { TEXTURE_BINDING, COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  // The bit length of the longer side, which is the length of a full mip chain.
  const mipLevelCount = 32 - Math.clz32(Math.max(...size));
  // A view may render to `source`, except in compatibility mode, which has no view formats either.
  const mayCopyViewTarget = source && source.textureBindingViewDimension === undefined;
  return device.createTexture({
    format,
    ...(mayCopyViewTarget && { viewFormats: [toUnormFormat(format)] }),
    size: [...size, layers],
    mipLevelCount,
    usage: TEXTURE_BINDING | COPY_SRC | COPY_DST | RENDER_ATTACHMENT,
    textureBindingViewDimension: "2d-array",
  });
}

/** Creates an uploader for textures of `formats`, by default those of 8-bit slots. */
export function createTextureUploader(
  host: Pick<TextureHost, "device" | "layout" | "pipeline">,
  formats: readonly GPUTextureFormat[] = ["rgba8unorm", "rgba8unorm-srgb"],
): TextureUploader {
  const { device } = host;
  const samplers = new Map<SamplerState, GPUSampler>();
  const getSampler = (state: SamplerState): GPUSampler =>
    getOrInsertComputed(samplers, state, () => device.createSampler(state));
  const layout = host.layout([
    { binding: 0, visibility: GPUShaderStage.FRAGMENT, texture: { viewDimension: "2d-array" } },
    { binding: 1, visibility: GPUShaderStage.FRAGMENT, sampler: {} },
  ]);
  const pipelines = new Map(
    formats.map((format) => {
      const state = { vertex: {}, fragment: { targets: [{ format }] } };
      const request = { name: "resample", code: resamplePass, layouts: [layout], state };
      return [format, host.pipeline(request)];
    }),
  );

  function createSourceBindGroup(
    source: GPUTexture,
    viewDescriptor?: GPUTextureViewDescriptor,
    sampler = DEFAULT_SAMPLER,
  ): GPUBindGroup {
    const view = source.createView({ ...viewDescriptor, dimension: "2d-array" });
    const entries = [view, getSampler(sampler)].map((resource, binding) => ({ binding, resource }));
    return device.createBindGroup({ layout, entries });
  }

  /** Resamples `source`, if provided, into `layer`, then generates the layer's mipmaps. */
  function generateMipmaps(
    texture: GPUTexture,
    layer: number,
    source?: GPUTexture,
    sampler?: SamplerState,
  ): void {
    // Writing already encoded color through a unorm view makes the sRGB texture decode it.
    const isEncoded = source && needsSrgbDecoding(source, texture.format);
    const copyFormat = isEncoded ? toUnormFormat(texture.format) : texture.format;
    const copyPipeline = pipelines.get(copyFormat)?.get();
    const pipeline = pipelines.get(texture.format)?.get();
    if (!pipeline || !copyPipeline) return;
    const encoder = device.createCommandEncoder();
    const drawMipLevel = (sourceGroup: GPUBindGroup, sourceLayer: number, level: number): void => {
      const target = { baseArrayLayer: layer, baseMipLevel: level, mipLevelCount: 1 };
      const format = level === 0 ? copyFormat : texture.format;
      const view = texture.createView({ ...target, format, dimension: "2d" });
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(level === 0 ? copyPipeline : pipeline);
      pass.setBindGroup(0, sourceGroup);
      pass.draw(3, 1, 0, sourceLayer);
      pass.end();
    };
    if (source) drawMipLevel(createSourceBindGroup(source, {}, sampler), 0, 0);
    // Binding an uninitialized layer makes the device clear it. Only compatibility mode, where a
    // texture has a fixed binding dimension, must bind all layers.
    const bindsAllLayers = texture.textureBindingViewDimension !== undefined;
    const layers = bindsAllLayers ? {} : { baseArrayLayer: layer, arrayLayerCount: 1 };
    for (let level = 1; level < texture.mipLevelCount; level++) {
      const previousLevel = createSourceBindGroup(texture, {
        ...layers,
        baseMipLevel: level - 1,
        mipLevelCount: 1,
      });
      drawMipLevel(previousLevel, bindsAllLayers ? layer : 0, level);
    }
    device.queue.submit([encoder.finish()]);
  }

  /** Copies `pixels` without resampling, in strips of at most `MAX_STAGING_BYTES`. */
  function* copyPixels(
    texture: GPUTexture,
    layer: number,
    pixels: Exclude<PixelSource, GPUTexture>,
  ): Iterable<number> {
    const { width, height } = texture;
    const bytesPerRow = width * TEXTURE_FORMATS[texture.format as TextureFormat].bytesPerTexel;
    const stripRows = Math.floor(MAX_STAGING_BYTES / bytesPerRow);
    for (let top = 0; top < height; top += stripRows) {
      const rows = Math.min(stripRows, height - top);
      const target = { texture, origin: [0, top, layer] };
      yield rows * bytesPerRow;
      if (isRawPixels(pixels)) {
        const offset = top * bytesPerRow;
        device.queue.writeTexture(target, pixels.data, { offset, bytesPerRow }, [width, rows]);
      } else {
        const source = { source: pixels, origin: [0, top] };
        device.queue.copyExternalImageToTexture(source, target, [width, rows]);
      }
    }
    generateMipmaps(texture, layer);
  }

  function* uploadLayer(
    texture: GPUTexture,
    layer: number,
    pixels: PixelSource,
    clampsEdges?: boolean,
  ): Iterable<number> {
    const sampler = clampsEdges ? CLAMPING_SAMPLER : DEFAULT_SAMPLER;
    if (isGpuTexture(pixels)) return generateMipmaps(texture, layer, pixels, sampler);
    const size = getPixelSize(pixels);
    if (size[0] === texture.width && size[1] === texture.height) {
      return yield* copyPixels(texture, layer, pixels);
    }
    const stagingTexture = createMipmappedTexture(device, texture.format, size, 1);
    try {
      yield* copyPixels(stagingTexture, 0, pixels);
      generateMipmaps(texture, layer, stagingTexture, sampler);
    } finally {
      stagingTexture.destroy();
    }
  }

  const uploader: TextureUploader & { isReady: boolean } = {
    getSampler,
    createTexture: (format, size, layerCount, sources) =>
      createMipmappedTexture(device, format, size, layerCount, sources.find(isGpuTexture)),
    createSourceBindGroup,
    isReady: false,
    ready: Promise.all(Array.from(pipelines.values(), (handle) => handle.ready())).then(() => {
      uploader.isReady = true;
    }),
    uploadLayer,
  };
  return uploader;
}
