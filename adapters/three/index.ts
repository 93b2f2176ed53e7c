/** `shaderkiln/three`: materials and screen effects for the three.js `WebGPURenderer`. */

export { conditions, type FrameConditions } from "./frame.ts";
export { setInstance } from "./instances.ts";
export { type SurfaceMaterial, toNodeMaterial } from "./material.ts";
export { toPostNode } from "./post.ts";
export { prewarm, type ThreePrewarmOptions } from "./prewarm.ts";
