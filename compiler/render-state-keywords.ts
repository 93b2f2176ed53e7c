/** The values of the render state keys, which shader headers and material files share. */

import type { DepthWriteMode } from "../format/render-state.ts";

export const CULL_MODES: readonly GPUCullMode[] = ["back", "front", "none"];

export const DEPTH_WRITE_MODES: readonly DepthWriteMode[] = ["on", "off", "prepass"];

export const COMPARE_FUNCTIONS: readonly GPUCompareFunction[] = [
  "never",
  "less",
  "equal",
  "less-equal",
  "greater",
  "not-equal",
  "greater-equal",
  "always",
];
