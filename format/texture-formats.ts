/**
 * What a texture slot's texel kind and shape mean, and which image files can fill a slot. The
 * runtime, the compiler's CPU sampler and the build's decoder read the same rows, so that they agree
 * on every texel.
 */

export type TextureFormat = "rgba8unorm" | "rgba8unorm-srgb" | "rgba16float";

interface TextureFormatInfo {
  readonly bytesPerTexel: number;
  /** Whether sampling decodes RGB from sRGB. Alpha is always linear. */
  readonly isSrgb: boolean;
}

/** The GPU formats of slot textures. */
export const TEXTURE_FORMATS: Readonly<Record<TextureFormat, TextureFormatInfo>> = {
  rgba8unorm: { bytesPerTexel: 4, isSrgb: false },
  "rgba8unorm-srgb": { bytesPerTexel: 4, isSrgb: true },
  rgba16float: { bytesPerTexel: 8, isSrgb: false },
};

export type TexelKind = "color" | "data" | "normal" | "hdr";

interface TexelKindInfo {
  readonly format: TextureFormat;
  /** Whether decoding converts an image from its embedded color profile to sRGB. */
  readonly appliesColorProfile: boolean;
  /** Whether a shader may read unfiltered texels, with `tex_<slot>_load`. */
  readonly supportsLoad: boolean;
  /** The built-in texture that is bound if both a slot's source and its default fail to load. */
  readonly fallbackTexture: string;
}

export const TEXEL_KINDS: Readonly<Record<TexelKind, TexelKindInfo>> = {
  color: {
    format: "rgba8unorm-srgb",
    appliesColorProfile: true,
    supportsLoad: false,
    fallbackTexture: "white",
  },
  data: {
    format: "rgba8unorm",
    appliesColorProfile: false,
    supportsLoad: true,
    fallbackTexture: "white",
  },
  normal: {
    format: "rgba8unorm",
    appliesColorProfile: false,
    supportsLoad: false,
    fallbackTexture: "flat",
  },
  hdr: {
    format: "rgba16float",
    appliesColorProfile: false,
    supportsLoad: true,
    fallbackTexture: "black",
  },
};

export function isSrgbEncoded(texels: TexelKind): boolean {
  return TEXTURE_FORMATS[TEXEL_KINDS[texels].format].isSrgb;
}

export type SlotShape = "plain" | "array" | "draw" | "cube" | "volume";

interface SlotShapeInfo {
  /** Whether the slot takes a list of sources, and its accessors a `layer` argument. */
  readonly isLayered: boolean;
  /** Whether each draw can bind its own source. */
  readonly isPerDraw: boolean;
  readonly viewDimension: GPUTextureViewDimension;
}

const SLOT_SHAPES: Readonly<Record<SlotShape, SlotShapeInfo>> = {
  plain: { isLayered: false, isPerDraw: false, viewDimension: "2d-array" },
  array: { isLayered: true, isPerDraw: false, viewDimension: "2d-array" },
  draw: { isLayered: false, isPerDraw: true, viewDimension: "2d-array" },
  cube: { isLayered: false, isPerDraw: false, viewDimension: "cube" },
  volume: { isLayered: false, isPerDraw: false, viewDimension: "3d" },
};

export function getSlotShape(shape: SlotShape): SlotShapeInfo {
  return SLOT_SHAPES[shape];
}

/** Whether the slot needs `extendedTextureSupport`, which other games do not ship. */
export function isExtendedSlot(slot: { texels: TexelKind; shape: SlotShape }): boolean {
  return slot.texels === "hdr" || getSlotShape(slot.shape).viewDimension !== "2d-array";
}

export type ImageFileType = "PNG" | "JPEG" | "WebP";

interface ImageFileTypeInfo {
  /** In lower case, without the dot. An exported file gets the first. */
  readonly extensions: readonly [string, ...string[]];
  /** Matches the file's first `IMAGE_SIGNATURE_BYTES`, encoded as hex. */
  readonly signature: RegExp;
}

export const IMAGE_SIGNATURE_BYTES = 12;

export const IMAGE_FILE_TYPES: Readonly<Record<ImageFileType, ImageFileTypeInfo>> = {
  PNG: { extensions: ["png"], signature: /^89504e470d0a1a0a/ },
  JPEG: { extensions: ["jpg", "jpeg"], signature: /^ffd8ff/ },
  WebP: { extensions: ["webp"], signature: /^52494646.{8}57454250/ },
};

export function listImageExtensions(): string[] {
  return Object.values(IMAGE_FILE_TYPES).flatMap(({ extensions }) => extensions);
}

/** Returns a pattern that matches a path with an image extension, in any letter case. */
export function createImagePathPattern(): RegExp {
  return new RegExp(`\\.(?:${listImageExtensions().join("|")})$`, "i");
}

/** Returns the names of the file types for a message, as in "PNG, JPEG or WebP". */
export function formatImageFileTypes(): string {
  const names = Object.keys(IMAGE_FILE_TYPES);
  return `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
}
