import { MERGE_VARIANT } from "../../prelude/hd-variants.ts";
import type { RuntimeCore } from "../../runtime/core.ts";
import type { Pass, PassOptions } from "../../runtime/pipelines/types.ts";
import type { Runtime } from "../../runtime/types.ts";
import { withIgnoredStateReport } from "./ignored-state.ts";
import { MeshlessPass } from "./meshless-pass.ts";
import { GBUFFER_TARGETS } from "./targets.ts";

export type MergeOptions = Pick<
  PassOptions,
  "layout" | "bindGroup" | "features" | "draws" | "supplies"
>;

/** Fills the G-buffer from a visibility buffer. `draw(3, 1, 0, batch)` shades one batch. */
export function addMergePass(runtime: Runtime, options: MergeOptions): Pass {
  const state = { vertex: {}, fragment: { targets: [...GBUFFER_TARGETS] } };
  const draws = withIgnoredStateReport(runtime, "merge", options.draws);
  return new MeshlessPass(
    runtime as RuntimeCore,
    { ...options, draws },
    { variant: MERGE_VARIANT, state },
  );
}
