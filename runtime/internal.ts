/** `shaderkiln/internal`: imported by emitted modules, not by application code. */

export { definePass, defineProgram } from "./bindings/define.ts";
export { declareGlobals } from "./globals/index.ts";
export { withAlphaMode } from "./materials/alpha-mode.ts";
export {
  createFamily,
  createMaterial,
  defineFamily,
  defineMaterial,
  registerFamily,
} from "./materials/define.ts";
export { withSurfaceBase } from "./materials/surface-base.ts";
export { particlesMesh } from "./meshes/particles.ts";
export { skinnedMesh } from "./meshes/skinned.ts";
export { staticMesh } from "./meshes/static.ts";
export { asNextPass } from "./ownership/next-pass.ts";
export { defineScene } from "./ownership/scene.ts";
export { withSupport } from "./support/enable.ts";
export {
  enableAlphaPrepass,
  enableArrayParams,
  enableBlending,
  enableCustomState,
  enableHostCapabilities,
  enableInstanceParams,
  enableSceneReads,
  enableTextures,
  enableWrapperExtensions,
} from "./support/flags.ts";
export { extendedTextureSupport } from "./textures/extended/index.ts";
export { textureSupport } from "./textures/index.ts";
