/** `shaderkiln/shading`: scene lights for programs, and two built-in programs. */

export { sceneLights } from "./lights.ts";
export { type ColorMaterialOptions, type ColorParams, lambert, unlit } from "./programs.ts";
