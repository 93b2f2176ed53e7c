/** `shaderkiln/modules`: pipelines, bind groups and typed buffers for plain WGSL modules. */

export { type BufferViews, createBufferViews } from "../../format/write-value.ts";
export { createBuffer, readBuffer, readData, writeData } from "./buffers.ts";
export { createCodecs } from "./codecs.ts";
export { declareComputePipeline, declareRenderPipeline } from "./pipelines.ts";
export { createModuleRuntime, type ModuleRuntime } from "./runtime.ts";
export type {
  BindGroupHandle,
  BufferOptions,
  Codec,
  ComputePipeline,
  RenderPipeline,
  TypedBuffer,
  WgslModule,
} from "./types.ts";
