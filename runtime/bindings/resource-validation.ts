/**
 * Validates buffers, textures and samplers against their bindings. A mismatch would invalidate the
 * bind group, and so the whole frame. A `GPUTextureView` or `GPUSampler` cannot be inspected.
 */

import { isPlainObject } from "../../format/composite-values.ts";
import { formatMessage } from "../../format/messages.ts";
import { registry } from "../registry.ts";

const BUFFER_RULES = {
  uniform: ["UNIFORM", "maxUniformBufferBindingSize", "minUniformBufferOffsetAlignment"],
  storage: ["STORAGE", "maxStorageBufferBindingSize", "minStorageBufferOffsetAlignment"],
} as const;

const SAMPLER_REQUIREMENTS: Readonly<Record<GPUSamplerBindingType, string>> = {
  filtering: "no `compare`",
  "non-filtering": formatMessage`no \`compare\` and no linear filter`,
  comparison: "a `compare`",
};

/** Returns the range that `value` binds, if it is a `GPUBuffer` or a `GPUBufferBinding`. */
export function getBufferRange(value: unknown): Required<GPUBufferBinding> | undefined {
  const {
    buffer,
    offset = 0,
    size,
  } = (isPlainObject(value) ? value : { buffer: value }) as Partial<GPUBufferBinding>;
  return buffer instanceof GPUBuffer
    ? { buffer, offset, size: size ?? buffer.size - offset }
    : undefined;
}

/** Returns a description of the expected value if `value` is invalid, and `false` otherwise. */
export function getBufferMismatch(
  { type, minBindingSize = 0 }: GPUBufferBindingLayout,
  value: unknown,
): string | false {
  const [usage, maxSizeLimit, alignmentLimit] =
    BUFFER_RULES[type === "uniform" ? "uniform" : "storage"];
  const range = getBufferRange(value);
  if (!range || !(range.buffer.usage & GPUBufferUsage[usage]) || range.size < minBindingSize) {
    return formatMessage`data, or a ${usage} buffer of at least ${minBindingSize} bytes`;
  }
  const { buffer, offset, size } = range;
  if (offset < 0 || offset + size > buffer.size) {
    return formatMessage`a range inside its buffer of ${buffer.size} bytes, got offset ${offset} and size ${size}`;
  }
  if (usage === "STORAGE" && size % 4) {
    return formatMessage`a buffer or a range whose size is a multiple of 4, got ${size}`;
  }
  for (const { device } of registry.runtimes) {
    const { limits } = device;
    if (size > limits[maxSizeLimit]) {
      return formatMessage`a buffer or a range of at most ${limits[maxSizeLimit]} bytes, got ${size}`;
    }
    if (offset % limits[alignmentLimit]) {
      return formatMessage`an offset that is a multiple of ${limits[alignmentLimit]}, got ${offset}`;
    }
  }
  return false;
}

/** Like `getBufferMismatch`, for a sampler binding. */
export function getSamplerMismatch(
  { type = "filtering" }: GPUSamplerBindingLayout,
  value: unknown,
): string | false {
  if (value instanceof GPUSampler) return false;
  const expected = formatMessage`a sampler, or a descriptor with ${SAMPLER_REQUIREMENTS[type]}`;
  if (!isPlainObject(value) || !!value.compare !== (type === "comparison")) return expected;
  const descriptor: GPUSamplerDescriptor = value;
  const { lodMinClamp = 0, lodMaxClamp = 32, maxAnisotropy = 1 } = descriptor;
  const filters = [descriptor.minFilter, descriptor.magFilter, descriptor.mipmapFilter];
  const linearFilterCount = filters.filter((filter) => filter === "linear").length;
  if (type === "non-filtering" && linearFilterCount > 0) return expected;
  if (lodMinClamp < 0 || lodMaxClamp < lodMinClamp)
    return formatMessage`0 <= lodMinClamp <= lodMaxClamp`;
  const isValid =
    maxAnisotropy === 1 || (maxAnisotropy > 1 && linearFilterCount === filters.length);
  return !isValid && formatMessage`a maxAnisotropy of 1, or of more with all three filters linear`;
}

/** Like `getBufferMismatch`, for a texture or storage texture binding. */
export function getTextureMismatch(
  { texture, storageTexture }: GPUBindGroupLayoutEntry,
  value: unknown,
): string | false {
  const usage = texture ? "TEXTURE_BINDING" : "STORAGE_BINDING";
  const { viewDimension = "2d" } = texture ?? storageTexture ?? {};
  const { sampleType = "float", multisampled = false } = texture ?? {};
  const isValid =
    value instanceof GPUTexture &&
    value.usage & GPUTextureUsage[usage] &&
    isViewDimensionCompatible(value, viewDimension) &&
    value.sampleCount > 1 === multisampled &&
    (texture
      ? getSampleTypes(value.format).includes(sampleType)
      : value.format === storageTexture?.format && value.mipLevelCount === 1);
  if (isValid || value instanceof GPUTextureView) return false;
  const texels = texture
    ? `${sampleType === "float" ? "filterable float" : sampleType} texels`
    : formatMessage`one level of ${storageTexture?.format}`;
  const shape = multisampled ? "multisampled" : viewDimension;
  return formatMessage`a view, or a ${shape} texture with ${usage} usage and ${texels}`;
}

function isViewDimensionCompatible(texture: GPUTexture, view: GPUTextureViewDimension): boolean {
  const { dimension, width, height, depthOrArrayLayers } = texture;
  if (!view.startsWith("cube")) return view.startsWith(dimension);
  return dimension === "2d" && width === height && depthOrArrayLayers % 6 === 0;
}

/** Empty for a depth-stencil format, which needs a view of a single aspect. */
function getSampleTypes(format: GPUTextureFormat): GPUTextureSampleType[] {
  if (format.startsWith("depth")) {
    return format.includes("stencil") ? [] : ["depth", "unfilterable-float"];
  }
  if (/uint$|^stencil/.test(format)) return ["uint"];
  if (format.endsWith("sint")) return ["sint"];
  if (/16[su]norm$/.test(format)) return ["unfilterable-float"];
  const isFilterable =
    !format.endsWith("32float") ||
    [...registry.runtimes].every(({ device }) => device.features.has("float32-filterable"));
  return isFilterable ? ["float", "unfilterable-float"] : ["unfilterable-float"];
}
