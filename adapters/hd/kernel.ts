/** A host's compute shader, compiled once per family with that family's code prepended. */

import { KERNEL_VARIANTS } from "../../prelude/hd-variants.ts";
import type { RuntimeCore } from "../../runtime/core.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import type { Draw, PassOptions } from "../../runtime/pipelines/types.ts";
import type { Runtime } from "../../runtime/types.ts";
import { withIgnoredStateReport } from "./ignored-state.ts";
import { MeshlessPass } from "./meshless-pass.ts";
import { getVariant } from "./variants.ts";

export interface KernelOptions
  extends Pick<PassOptions, "layout" | "features" | "draws" | "supplies"> {
  /** WGSL with one `@compute` entry point, whose bindings are all in group 0. */
  readonly code: string;
}

/** Like `Draw`: entities with the same `pipeline` and `bindGroup` can share a dispatch. */
export interface Dispatch extends Omit<Draw, "pipeline"> {
  readonly pipeline: GPUComputePipeline;
}

export interface Kernel {
  /** Like `Pass.draw()`: the result is valid until `runtime.revision` changes. */
  dispatch(material: AnyMaterial): Dispatch | undefined;
  /** Sets the pipeline and bind group 1, and counts a fallback in `stats.fallbackDraws`. */
  bind(encoder: GPUComputePassEncoder, dispatch: Dispatch): void;
  dispose(): void;
}

export function addKernel(
  runtime: Runtime,
  name: keyof typeof KERNEL_VARIANTS,
  { code, ...options }: KernelOptions,
): Kernel {
  const variant = getVariant(KERNEL_VARIANTS, name, "addKernel");
  const descriptor = { variant, state: { compute: {} }, hostCode: code };
  const draws =
    name === "hit" ? withIgnoredStateReport(runtime, name, options.draws) : options.draws;
  // `bindGroup` is not needed: only warm-up draws read it, and compute pipelines have none.
  const pass = new MeshlessPass(
    runtime as RuntimeCore,
    { ...options, draws } as PassOptions,
    descriptor,
  );
  // The casts are safe: the runtime only forwards the pipeline to the encoder.
  return {
    dispatch: (material) => pass.draw(material) as Dispatch | undefined,
    bind: (encoder, dispatch) => runtime.bind(encoder as never, dispatch as never),
    dispose: () => pass.dispose(),
  };
}
