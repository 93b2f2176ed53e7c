/** `shaderkiln/scene`: a renderer built on the runtime's public API. All exports tree-shake. */

export type { RenderQueue } from "../format/render-state.ts";
export { type CustomPass, customPass } from "./custom-pass/pass.ts";
export type { Entity } from "./draw/entities.ts";
export { type BloomSettings, bloom } from "./effects/bloom.ts";
export { type EffectList, type ScreenEffects, screenEffects } from "./effects/screen-effects.ts";
export { type EnvironmentOptions, environment } from "./extensions/environment.ts";
export { type FogSettings, fog } from "./extensions/fog.ts";
export { fxaa } from "./extensions/fxaa.ts";
export { localLights } from "./extensions/local-lights.ts";
export { msaa } from "./extensions/msaa.ts";
export { type HdrPixels, type Panorama, type SkyColors, sky } from "./extensions/panorama.ts";
export { type ShadowOptions, shadows } from "./extensions/shadows.ts";
export { skinning } from "./extensions/skinning.ts";
export { type GeometryData, geometry } from "./geometry/from-arrays.ts";
export type { Geometry } from "./geometry/geometry.ts";
export { box, capsule, cone, cylinder, ground, plane, sphere, torus } from "./geometry/shapes.ts";
export {
  type SkinData,
  type SkinnedGeometry,
  skinnedGeometry,
} from "./geometry/skinned-geometry.ts";
export { type Emitter, type EmitterOptions, emitter } from "./particles/emitter.ts";
export { particles } from "./particles/particles.ts";
export * from "./programs/index.ts";
export {
  type Camera,
  type OrthographicCamera,
  orthographicCamera,
  type PerspectiveCamera,
  perspectiveCamera,
} from "./tree/camera.ts";
export { type PointLight, pointLight, type SpotLight, spotLight } from "./tree/light.ts";
export { type Mesh, type Mesh as MeshNode, type MeshOptions, mesh } from "./tree/mesh.ts";
export { group, type NodeOptions, SceneNode } from "./tree/node.ts";
export { normalMaterial } from "./tree/normal-material.ts";
export { type SkinnedMesh, type SkinOptions, skinnedMesh } from "./tree/skinned-mesh.ts";
export type {
  DrawStyle,
  Extension,
  ExtensionHooks,
  FrameStats,
  ScreenStep,
  Stage,
} from "./view/extension.ts";
export type { ViewTarget } from "./view/output.ts";
export { screenFilter } from "./view/screen.ts";
export type { Ambient, Sun, ViewSettings } from "./view/settings.ts";
export { renderTree, type View, type ViewOptions } from "./view/view.ts";
