/** The color targets of the G-buffer and OIT variants, in `@location` order. */

/** See `prelude/wrapper/gbuffer.wgsl`. Totals 32 bytes per sample, WebGPU's default limit. */
export const GBUFFER_TARGETS: readonly GPUColorTargetState[] = [
  { format: "rgba8unorm-srgb" },
  { format: "rgba16float" },
  { format: "rgba16float" },
  { format: "rg32uint" },
];

const ACCUMULATION_BLEND: GPUBlendComponent = { srcFactor: "one", dstFactor: "one" };
const REVEALAGE_BLEND: GPUBlendComponent = { srcFactor: "zero", dstFactor: "one-minus-src" };

/** The OIT accumulation target, cleared to 0, and the revealage target, cleared to 1. */
export const OIT_TARGETS: readonly GPUColorTargetState[] = [
  { format: "rgba16float", blend: { color: ACCUMULATION_BLEND, alpha: ACCUMULATION_BLEND } },
  { format: "r16float", blend: { color: REVEALAGE_BLEND, alpha: REVEALAGE_BLEND } },
];
