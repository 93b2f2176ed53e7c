/**
 * A family with textures imports the runtime's texture store. That store loads, packs and frees the
 * textures on the three.js device, and three.js only binds them.
 */

import {
  ClampToEdgeWrapping,
  ExternalTexture,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapNearestFilter,
  RepeatWrapping,
  StorageArrayTexture,
  type Texture,
  type Wrapping,
} from "three/webgpu";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { hasNearestFilter, type SamplerState } from "../../format/samplers.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { reportToAllRuntimes } from "../../runtime/registry.ts";
import type { TextureHost, TextureStore } from "../../runtime/textures/types.ts";
import type { ThreeRenderer } from "./internals.ts";

const textureStores: WeakMap<GPUDevice, TextureStore> = new WeakMap();
const wrappers = new WeakMap<GPUTexture, Map<SamplerState, Texture>>();
/** Identifies the requests of the frame that `renderAndLoadTextures` is rendering. */
let prewarmSignal: AbortSignal | undefined;

const WRAPPINGS: Readonly<Record<GPUAddressMode, Wrapping>> = {
  repeat: RepeatWrapping,
  "clamp-to-edge": ClampToEdgeWrapping,
  "mirror-repeat": MirroredRepeatWrapping,
};

const NEAREST_FILTERS = { magFilter: NearestFilter, minFilter: NearestMipmapNearestFilter };

/**
 * Bound to a slot until the material's textures load. It has two layers, because three.js requests
 * compatibility mode, in which it cannot bind a single-layer texture as an array.
 */
export const placeholderTexture: Texture = Object.assign(new StorageArrayTexture(1, 1, 2), {
  isArrayTexture: true,
});

/** three.js derives a sampler from the properties of its texture. */
export function wrapTexture(texture: GPUTexture, sampler: SamplerState): Texture {
  const bySampler = getOrInsertComputed(wrappers, texture, () => new Map<SamplerState, Texture>());
  return getOrInsertComputed(bySampler, sampler, () =>
    Object.assign(new ExternalTexture(texture), hasNearestFilter(sampler) && NEAREST_FILTERS, {
      isArrayTexture: true,
      wrapS: WRAPPINGS[sampler.addressModeU],
      wrapT: WRAPPINGS[sampler.addressModeV],
      anisotropy: sampler.maxAnisotropy,
    }),
  );
}

/** Starts loading `material`'s textures and returns their store, or `undefined` if it has none. */
export function requestTextures(
  renderer: ThreeRenderer,
  material: AnyMaterial,
): TextureStore | undefined {
  const { device } = renderer.backend;
  const { textures } = material.family;
  if (!device || !textures) return undefined;
  const store = getOrInsertComputed(textureStores, device, () =>
    textures.createStore(createTextureHost(device)),
  );
  store.request(material, prewarmSignal);
  store.load();
  return store;
}

/** Waits only for the textures that `render` draws, and retries those that failed transiently. */
export function renderAndLoadTextures(
  device: GPUDevice | undefined,
  render: () => void,
): Promise<unknown> {
  const { signal } = new AbortController();
  prewarmSignal = signal;
  try {
    render();
  } finally {
    prewarmSignal = undefined;
  }
  return Promise.all((device && textureStores.get(device)?.prewarm(signal)) ?? []);
}

function createTextureHost(device: GPUDevice): TextureHost {
  const abortController = new AbortController();
  device.lost.then(() => {
    abortController.abort();
    textureStores.get(device)?.dispose();
  });
  return {
    device,
    abortController,
    activeLoadCount: 0,
    report: reportToAllRuntimes,
    // Deferred, because the frame that three.js is encoding may still reference the resource.
    invalidate: (resource) => queueMicrotask(() => resource?.destroy()),
    layout: (entries) => device.createBindGroupLayout({ entries: [...entries] }),
    pipeline({ code, layouts, state }) {
      const module = device.createShaderModule({ code });
      let pipeline: GPURenderPipeline | undefined;
      const pipelinePromise = device.createRenderPipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts: [...layouts] }),
        vertex: { module },
        fragment: state.fragment && { ...state.fragment, module },
      });
      return { get: () => pipeline, ready: async () => (pipeline = await pipelinePromise) };
    },
  };
}
