/** Entry point of `shaderkiln/compiler`. Pure and synchronous, so it also runs in a browser. */

export { assembleModule as assembleProgram } from "../format/module.ts";
export { getElementLayout, getParamLayout, splitArrayType } from "../format/param-types.ts";
export type { Quality } from "../format/quality.ts";
export { checkWgsl } from "./check-wgsl.ts";
export { compileShader, type ShaderResult } from "./compile-shader.ts";
export { type CostCaps, capsFor } from "./cost/caps.ts";
export type { Code, Severity } from "./diagnostics/codes.ts";
export type { Diagnostic } from "./diagnostics/diagnostic.ts";
export { formatDiagnostic } from "./diagnostics/format.ts";
export { assemble, type Family, type FamilyCost, type GlobalInfo } from "./family.ts";
export type { ParamInfo, TextureInfo } from "./header/header.ts";
export { compileLighting, type LightingResult } from "./lighting/compile-lighting.ts";
export {
  compileMaterial,
  type MaterialOptions,
  type MaterialResult,
} from "./material/compile-material.ts";
export { compileModule, type ModuleOptions, type ModuleResult } from "./modules/compile-module.ts";
export type {
  CompileOptions,
  FileResolver,
  ProjectOptions,
  RendererProfile,
  TargetPlatform,
} from "./options.ts";
export { compileProgram, type ProgramResult } from "./program/compile-program.ts";
export {
  type Completion,
  type Completions,
  complete,
  type Definition,
  diagnose,
  findDefinition,
  type Hover,
  hover,
} from "./services/index.ts";
export type { ServiceOptions } from "./services/languages.ts";
export { rangeOf, type TextRange } from "./services/ranges.ts";
export { stockFamily } from "./stock/modules.ts";
export type { SurfaceMetadata } from "./surface/metadata.ts";
