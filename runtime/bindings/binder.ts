/** Creates one renderer's bind groups for a module's user-declared resources, from group 1 up. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import type { ModuleRecord, ModuleResource } from "../../format/module.ts";
import type { Runtime } from "../types.ts";
import { findAlias } from "./aliasing.ts";
import type { BindingValueStore } from "./binding-values.ts";
import { getBufferRange } from "./resource-validation.ts";
import { checkResourceValue, isSystem } from "./resource-values.ts";
import type { BufferSystem } from "./types.ts";

/** Returns the same array until a group is replaced, or `undefined` if they cannot be created. */
export type BindGroupsGetter = () => readonly GPUBindGroup[] | undefined;

/** Stores of binding values, in order of precedence. */
export type BindingLayers = readonly [BindingValueStore, ...BindingValueStore[]];

/** The size of a storage buffer whose binding has no value. */
const DEFAULT_STORAGE_BYTES = 256;

/** The sampler that is bound until one is set. */
const DEFAULT_SAMPLERS: Readonly<Record<GPUSamplerBindingType, GPUSamplerDescriptor>> = {
  filtering: {
    minFilter: "linear",
    magFilter: "linear",
    mipmapFilter: "linear",
    addressModeU: "repeat",
    addressModeV: "repeat",
  },
  "non-filtering": {},
  comparison: { compare: "less-equal" },
};

export interface BinderHost {
  readonly runtime: Runtime;
  /** `texture` adds `TEXTURE_BINDING` to the usage, and the host destroys the result. */
  readonly resources: { texture(descriptor: GPUTextureDescriptor): GPUTexture };
}

export class ResourceBinder {
  readonly #host: BinderHost;
  #whiteTexture: GPUTexture | undefined;

  constructor(host: BinderHost) {
    this.#host = host;
  }

  /** Returns the buffer that `system` provides. Only a view's binder supports systems. */
  useSystem(_system: BufferSystem): GPUBuffer {
    throw new TypeError(
      formatMessage`A system can be bound only in a view: set data or a GPUBuffer instead.`,
    );
  }

  /** Returns one layout per group from 1 to the last used group, and at least one. */
  getLayouts(record: ModuleRecord): GPUBindGroupLayout[] {
    return getResourcesByGroup(record).map((resources) => this.#getLayout(resources));
  }

  /** Each binding takes its value from the first of `layers` that has one. */
  createBindGroupsGetter(record: ModuleRecord, layers: BindingLayers): BindGroupsGetter {
    let bindGroups: GPUBindGroup[] | undefined;
    let cachedRevision: number | undefined;
    for (const layer of layers) layer.getBuffers(this.#host.runtime);
    return () => {
      const revision = layers.reduce((sum, layer) => sum + layer.revision, 0);
      if (revision !== cachedRevision) bindGroups = this.#createBindGroups(record, layers);
      cachedRevision = revision;
      return bindGroups;
    };
  }

  #createBindGroups(record: ModuleRecord, layers: BindingLayers): GPUBindGroup[] | undefined {
    if (this.#reportAlias(record, layers)) return undefined;
    const groups = getResourcesByGroup(record).map((resources) => ({
      layout: this.#getLayout(resources),
      entries: resources.map((declaration) => ({
        binding: declaration.entry.binding,
        resource: this.#resolveBinding(record, declaration, layers),
      })),
    }));
    const { device } = this.#host.runtime;
    if (!groups.every(isComplete)) return undefined;
    return groups.map((group) => device.createBindGroup({ label: record.name, ...group }));
  }

  #getLayout(resources: readonly ModuleResource[]): GPUBindGroupLayout {
    return this.#host.runtime.layout(resources.map(({ entry }) => entry));
  }

  /** Reports a writable resource that is also bound elsewhere. Returns whether there is one. */
  #reportAlias(record: ModuleRecord, layers: BindingLayers): boolean {
    const bindings = getResourcesByGroup(record)
      .flat()
      .map((resource) => ({
        resource,
        value: findLayer(resource.name, layers).values.get(resource.name),
      }));
    const alias = findAlias(bindings);
    if (!alias) return false;
    const { writableName, otherName } = alias;
    const message = formatMessage`it is writable and \`${otherName}\` is set to the same resource, so the shader is skipped`;
    this.#host.runtime.report("render.param.refused", `${record.name}.${writableName}`, message);
    return true;
  }

  #resolveBinding(
    record: ModuleRecord,
    resource: ModuleResource,
    layers: BindingLayers,
  ): GPUBindingResource | undefined {
    const { runtime } = this.#host;
    const { name, entry } = resource;
    const layer = findLayer(name, layers);
    const checked =
      layer.values.has(name) && checkResourceValue(record, resource, layer.values.get(name));
    const value = checked === true ? layer.values.get(name) : undefined;
    if (entry.sampler) {
      const defaultDescriptor = DEFAULT_SAMPLERS[entry.sampler.type ?? "filtering"];
      return value instanceof GPUSampler
        ? value
        : runtime.device.createSampler(value ?? defaultDescriptor);
    }
    const bufferLayout = entry.buffer;
    if (!bufferLayout) return this.#getTextureView(record, resource, value);
    if (isSystem(value)) return { buffer: this.useSystem(value) };
    if (value) return getBufferRange(value);
    const bytes = typeof checked === "object" ? checked : undefined;
    const createBuffer = (): GPUBuffer => this.#createBuffer(bufferLayout, bytes);
    return { buffer: getOrInsertComputed(layer.getBuffers(runtime), resource, createBuffer) };
  }

  /** The buffer is never destroyed explicitly: it is garbage collected with its program or pass. */
  #createBuffer(layout: GPUBufferBindingLayout, bytes?: Uint8Array<ArrayBuffer>): GPUBuffer {
    const { device } = this.#host.runtime;
    const { UNIFORM, STORAGE, COPY_DST } = GPUBufferUsage;
    const isUniform = layout.type === "uniform";
    const minSize =
      Math.ceil(Math.max(layout.minBindingSize ?? 0, isUniform ? 0 : DEFAULT_STORAGE_BYTES) / 4) *
      4;
    const usage = (isUniform ? UNIFORM : STORAGE) | COPY_DST;
    const buffer = device.createBuffer({ size: bytes?.length ?? minSize, usage });
    if (bytes) device.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
  }

  #getTextureView(
    record: ModuleRecord,
    { name, entry }: ModuleResource,
    value: unknown,
  ): GPUTextureView | undefined {
    const dimension = (entry.texture ?? entry.storageTexture)?.viewDimension;
    if (value instanceof GPUTexture) return value.createView({ dimension });
    if (value) return value as GPUTextureView;
    const { sampleType, multisampled } = entry.texture ?? {};
    if (dimension === "2d" && sampleType?.endsWith("float") && !multisampled) {
      this.#whiteTexture ??= createWhiteTexture(this.#host);
      return this.#whiteTexture.createView();
    }
    const message = formatMessage`this texture type has no default, so the shader is skipped until it is set`;
    this.#host.runtime.report("render.param.refused", `${record.name}.${name}`, message);
    return undefined;
  }
}

function isComplete<Group extends { entries: readonly Partial<GPUBindGroupEntry>[] }>(
  group: Group,
): group is Group & GPUBindGroupDescriptor {
  return group.entries.every(({ resource }) => resource);
}

function findLayer(name: string, layers: BindingLayers): BindingValueStore {
  return layers.find(({ values }) => values.has(name)) ?? layers[0];
}

function getResourcesByGroup({ resources }: ModuleRecord): ModuleResource[][] {
  const used = resources.filter(({ entry }) => entry.visibility);
  const length = Math.max(1, ...used.map(({ group }) => group));
  return Array.from({ length }, (_, index) => used.filter(({ group }) => group === index + 1));
}

function createWhiteTexture({ resources, runtime }: BinderHost): GPUTexture {
  const size = [1, 1];
  const texture = resources.texture({
    size,
    format: "rgba8unorm",
    usage: GPUTextureUsage.COPY_DST,
  });
  runtime.device.queue.writeTexture({ texture }, Int32Array.of(-1), {}, size);
  return texture;
}
