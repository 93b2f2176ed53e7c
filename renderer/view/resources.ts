/** Tracks the buffers and textures of one view, so that disposing the view frees them all. */

import { formatMessage } from "../../format/messages.ts";
import { hasCustomState } from "../../runtime/support/flags.ts";

/** A texture and a view of its first mip level and layer, usable as a render attachment. */
export interface RenderImage {
  readonly texture: GPUTexture;
  /** Of a depth-stencil texture, only the depth, because a shader can sample just one aspect. */
  readonly view: GPUTextureView;
  /** Set for a depth-stencil texture, whose attachment needs both aspects. */
  readonly depthStencilView?: GPUTextureView;
}

export function toImage(texture: GPUTexture): RenderImage {
  const view = texture.createView({ dimension: "2d", mipLevelCount: 1 });
  if (!hasCustomState || !texture.format.includes("stencil")) return { texture, view };
  return { texture, view: texture.createView({ aspect: "depth-only" }), depthStencilView: view };
}

export class ResourceTracker {
  readonly #device: GPUDevice;
  readonly #live = new Set<GPUBuffer | GPUTexture>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** `contents` is the initial data, or a byte size for a zeroed buffer. Adds `COPY_DST` usage. */
  buffer(usage: GPUBufferUsageFlags, contents: number | ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const isSize = typeof contents === "number";
    const size = isSize ? contents : contents.byteLength;
    const maxSize = this.#device.limits.maxBufferSize;
    if (size > maxSize) {
      throw new RangeError(
        formatMessage`A buffer of ${size} bytes exceeds this device's maxBufferSize of ${maxSize}.`,
      );
    }
    const buffer = this.#device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    if (!isSize) this.#device.queue.writeBuffer(buffer, 0, contents);
    this.#live.add(buffer);
    return buffer;
  }

  /** Adds `TEXTURE_BINDING` to the usage in `descriptor`. */
  texture(descriptor: GPUTextureDescriptor): GPUTexture {
    const usage = descriptor.usage | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.#device.createTexture({ ...descriptor, usage });
    this.#live.add(texture);
    return texture;
  }

  /** Destroys `resource`, which no unsubmitted command may reference. */
  free(resource: GPUBuffer | GPUTexture | undefined): void {
    if (resource && this.#live.delete(resource)) resource.destroy();
  }

  dispose(): void {
    for (const resource of this.#live) this.free(resource);
  }
}

/** Rounds `count` up to a power of two, at least 4, so a growing list is seldom reallocated. */
export function computeCapacity(count: number): number {
  return 2 ** (32 - Math.clz32(Math.max(count, 4) - 1));
}
