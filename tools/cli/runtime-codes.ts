/** Documentation of the runtime's report codes. It is in the CLI to stay out of game bundles. */

import type { Code, CodeEntry } from "../../compiler/diagnostics/codes.ts";
import type { ReportCode } from "../../runtime/types.ts";

type RuntimeCode = Exclude<ReportCode, Code> | "screen-effects.param-invalid";

export const RUNTIME_CODES: Readonly<Record<RuntimeCode, CodeEntry>> = {
  "render.shader.fallback": {
    severity: "warning",
    summary: "A shader's pipeline could not be built, so its materials draw their fallbacks.",
    explanation:
      "A fallback is a plain surface with the shader's average color. The report names the shader and gives the device's error or the host capability that the renderer lacks, and `stats.fallbackDraws` counts the draws.",
    next: "Check that the renderer's passes, layouts and vertex buffers suit the shader.",
  },
  "render.shader.compiled-after-load": {
    severity: "warning",
    summary: "A pipeline was needed that no prewarm had built.",
    explanation:
      "It is built in the background while the fallback is drawn, and `stats.createdAfterLoad` counts it. Usually a material was imported after the last prewarm, or is used by a kind of mesh that its `meshes` does not list.",
    next: "Call `prewarm()` again after loading more materials, or add the kind to the material's `meshes`.",
  },
  "render.module.failed": {
    severity: "warning",
    summary: "A pipeline of a plain WGSL module failed, so its `get()` returns `undefined`.",
    explanation:
      "The device lacks a feature that the module lists, or it rejected the pipeline. The message names the feature, or has the device's error.",
    next: "Pass the module to `requestDevice({ modules })`, or fix what the device's error names.",
  },
  "render.program.failed": {
    severity: "warning",
    summary: "A program produced no valid draw description for a mesh, so the mesh is not drawn.",
    explanation:
      "Its callback threw, its description is invalid, or its vertex stage takes an attribute that the geometry does not have. The report's subject is the reason.",
    next: "Fix the description, or add the attribute with `withAttributes()`.",
  },
  "render.shader.reload-failed": {
    severity: "warning",
    summary: "An edited shader could not be built, so the last valid version stays in use.",
    explanation:
      "Hot reload swaps in a shader, a program, a raw material or a pass only after all its pipelines have compiled.",
    next: "Fix the error in the report, and save again.",
  },
  "render.screen-effect": {
    severity: "warning",
    summary: "A screen effect could not be built, and is skipped.",
    explanation: "The scene and the other effects still run.",
    next: "Fix the error in the report, or remove the effect from the list.",
  },
  "render.texture.load-failed": {
    severity: "warning",
    summary: "A texture could not be fetched, decoded or stored, so its slot reads the default.",
    explanation:
      "The report gives the URL and the reason. If the server returns an HTML page for a missing image, the reason is a decoding error.",
    next: "Check that the file is deployed at that URL, and that other origins allow it by CORS.",
  },
  "screen-effects.param-refused": {
    severity: "warning",
    summary:
      "A screen effect's `set()` received an unknown name, a wrong type or a value out of range.",
    explanation: "The call is rejected, and the effect keeps its previous values.",
    next: "Fix the call, or widen the range in the shader's header.",
  },
  "screen-effects.param-invalid": {
    severity: "error",
    summary: "A screen effect's `set()` received NaN or an infinity.",
    explanation:
      "This code is not passed to `onReport`: it is the `code` of the `RangeError` that the call throws.",
    next: "Fix the arithmetic that produced the value.",
  },
  "render.param.refused": {
    severity: "warning",
    summary:
      "A call to `set()` or `setGlobals()` received an unknown name, a wrong type or a value out of range.",
    explanation: "The whole call is rejected, including its valid values.",
    next: "Fix the call, or widen the range in the shader's header.",
  },
  "render.global.conflict": {
    severity: "warning",
    summary: "Two shaders that were built separately declare a global differently.",
    explanation:
      "They differ in type, default or range, for example in two packs. Each shader reads its own declaration. `setGlobals()` checks a value against the one that loaded last, and passes it to each declaration that it is valid for.",
    next: "Make the declarations equal and export again, or rename one of the globals.",
  },
  "render.hd.user-shader-partial": {
    severity: "warning",
    summary: "An HD pass supports a shader only partially.",
    explanation:
      'Weighted blending does not support `tonemap: off`, and `merge` and `hit` do not apply culling, depth state, stencil state or draw order. A shader that takes derivatives and was built without `profile: "hd"` cannot run in a compute stage, so ray hits use its fallback.',
    next: "Draw it in the sorted `forward` pass, or build with the HD profile, as the report says.",
  },
  "render.hd.pass-point-skipped": {
    severity: "warning",
    summary: "A `kind: pass` file is at an insertion point that the HD host lacks, and is skipped.",
    explanation:
      "A host declares its insertion points in the `points` option of `addCustomPass()`, and the report lists them.",
    next: "Change the file's `at` line, or add that point to the host.",
  },
  "render.hd.user-rt-static": {
    severity: "warning",
    summary: "A bake holds some of a shader's inputs constant.",
    explanation:
      "A baked map varies only with UV, so the time, the entity, the view and positions are baked at fixed values. The report lists the inputs that the surface depends on.",
    next: "Shade its hits with the `hit` variant, or accept that its maps are static.",
  },
};
