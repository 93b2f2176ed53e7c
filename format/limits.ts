/** Limits enforced by both the compiler and the runtime. */

/** The maximum layer count of one array slot. */
export const MAX_LAYERS = 64;

/** In the order +X, -X, +Y, -Y, +Z, -Z. */
export const CUBE_FACE_COUNT = 6;

/** More shader families than this load slowly on the web, and raise a warning. */
export const FAMILY_COUNT_WARNING_THRESHOLD = 64;

/**
 * The maximum slot count of a shader and its base together. WebGPU's default limit is 16 sampled
 * textures per stage, and a view binds up to 4.
 */
export const MAX_MATERIAL_TEXTURES = 12;

export const MAX_SCREEN_EFFECTS = 4;

/** The maximum length of a `nextPass` chain, including its first material. */
export const MAX_MATERIAL_PASSES = 8;

/** The maximum total size of a project's globals, in bytes. */
export const MAX_GLOBALS_BYTES = 16_384;

/** The maximum number of floats in a shader's `instance` params. */
export const MAX_INSTANCE_FLOATS = 16;

/** The model record's `floats` holds this many of them, and its `moreFloats` the others. */
export const BASE_INSTANCE_FLOATS = 4;
