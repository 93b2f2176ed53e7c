/** The sampler options of `texture` lines and material files, and the record fields that they set. */

import type { SamplerOptions } from "../format/samplers.ts";
import type { DiagnosticMessage } from "./diagnostics/collector.ts";

export type WrapMode = "repeat" | "clamp" | "mirror";

export const ADDRESS_MODES: Readonly<Record<WrapMode, GPUAddressMode>> = {
  repeat: "repeat",
  clamp: "clamp-to-edge",
  mirror: "mirror-repeat",
};

export const WRAP_MODES = Object.keys(ADDRESS_MODES) as readonly WrapMode[];
export const FILTER_MODES: readonly GPUFilterMode[] = ["linear", "nearest"];

/** Devices clamp a larger value. */
export const MAX_ANISOTROPY = 16;

export function toWrapOptions(mode: WrapMode): SamplerOptions {
  const addressMode = ADDRESS_MODES[mode];
  return { addressModeU: addressMode, addressModeV: addressMode, addressModeW: addressMode };
}

export function toFilterOptions(filter: GPUFilterMode): SamplerOptions {
  return { magFilter: filter, minFilter: filter, mipmapFilter: filter };
}

/** Returns an error if `anisotropy` is out of range, or needs another `filter`. */
export function checkAnisotropy(
  anisotropy: number,
  filter: GPUFilterMode | undefined,
): DiagnosticMessage | undefined {
  if (!Number.isInteger(anisotropy) || anisotropy < 1 || anisotropy > MAX_ANISOTROPY) {
    return {
      message: `\`anisotropy\` must be an integer from 1 to ${MAX_ANISOTROPY}, got ${anisotropy}`,
      hint: "1 disables anisotropic filtering, and 8 suits a floor or a road",
    };
  }
  if (anisotropy === 1 || filter !== "nearest") return undefined;
  return {
    message: `an \`anisotropy\` of ${anisotropy} requires the \`linear\` filter, but the slot's filter is \`nearest\``,
    hint: "remove `anisotropy`, or set the filter to `linear`",
  };
}
