/** `shaderkiln/hd`: materials in deferred and ray-tracing renderers, and texture baking. */

export { type HdPath, hdPath } from "../../format/hd.ts";
export { addEffectPass, type EffectOptions } from "../../runtime/pipelines/effect-pass.ts";
export { type Baker, type BakerOptions, createBaker } from "./bake/baker.ts";
export type { BakedMap, BakedMaps } from "./bake/maps.ts";
export { addCustomPass, type CustomPassOptions, type HostedPass } from "./custom-pass.ts";
export { hostModule } from "./host-module.ts";
export { addKernel, type Dispatch, type Kernel, type KernelOptions } from "./kernel.ts";
export { lightLoop } from "./light-loop.ts";
export { addMergePass, type MergeOptions } from "./merge.ts";
export { addRasterPass, type RasterOptions } from "./raster.ts";
export { GBUFFER_TARGETS, OIT_TARGETS } from "./targets.ts";
