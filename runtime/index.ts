/** `shaderkiln/runtime`: prewarm, materials, and the API that a renderer draws them with. */

export type { Chunk, Feature } from "../format/chunk.ts";
export { isInStoredRange as isInRange } from "../format/decode.ts";
export type { HostCapability } from "../format/host-capabilities.ts";
export { toParamValue } from "../format/param-types.ts";
export type { Quality } from "../format/quality.ts";
export type { FamilyRecord, MaterialRecord } from "../format/record.ts";
export type { RenderQueue } from "../format/render-state.ts";
export { createRuntime } from "./core.ts";
export { requestDevice } from "./device.ts";
export { type Globals, type GlobalValues, setGlobals } from "./globals/set-globals.ts";
export type {
  AnyFamily,
  AnyMaterial,
  Color,
  ColorAlpha,
  CubeSource,
  DisposableScene,
  EffectFamily,
  Family,
  Mat3,
  Mat4,
  Material,
  MaterialChange,
  MaterialUse,
  MaterialWatcher,
  ParamArray,
  SceneManifest,
  ScreenEffect,
  TexelData,
  TextureLayers,
  TextureSource,
  UntypedParams,
  Values,
  Vec2,
  Vec3,
  Vec4,
  VolumeSource,
} from "./materials/types.ts";
export { staticMesh } from "./meshes/static.ts";
export { loadPack, type Pack } from "./pack/load.ts";
export type * from "./pipelines/types.ts";
export { watchMaterials } from "./registry.ts";
export {
  FRAME_BYTES,
  type FrameValues,
  MODEL_BYTES,
  type ModelValues,
  packFrame,
  packModel,
} from "./structs.ts";
export type * from "./types.ts";
