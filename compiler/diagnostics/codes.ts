/**
 * Every build-time diagnostic code. Severities, each diagnostic's `next`, `shaderkiln explain` and
 * the manual's page of errors all come from this table.
 */

export type Severity = "error" | "warning";

export interface CodeEntry {
  readonly severity: Severity;
  /** A one-line description of the code. */
  readonly summary: string;
  /** The rule and its rationale. */
  readonly explanation: string;
  /** The recommended next step, copied to `Diagnostic.next`. */
  readonly next: string;
}

export type Code =
  | "shader-header-invalid"
  | "shader-param-invalid"
  | "shader-global-conflict"
  | "shader-color-scale"
  | "shader-texture-invalid"
  | "shader-model-mismatch"
  | "shader-code-ignored"
  | "shader-compile-error"
  | "shader-compile-warning"
  | "shader-forbidden"
  | "shader-loop-unbounded"
  | "shader-cost-over-cap"
  | "shader-cost-high"
  | "shader-variants-over-cap"
  | "shader-vertex-cracks"
  | "shader-raw-disabled"
  | "program-group0-unrecognized"
  | "program-location-reserved"
  | "material-invalid"
  | "material-shader-missing"
  | "material-shader-param-unknown"
  | "material-shader-param-range"
  | "material-field-ignored"
  | "build.config-invalid"
  | "build.config-ignored"
  | "build.scene-invalid"
  | "build.shader-scene-prewarm-heavy"
  | "build.shader-hd-partial"
  | "render.hd.unavailable"
  | "render.shader.downgraded"
  | "render.shader.families-many";

export const CODES: Readonly<Record<Code, CodeEntry>> = {
  "shader-header-invalid": {
    severity: "error",
    summary: "A `//!` line is malformed or misplaced, or the file is too large.",
    explanation:
      "The header has one item per line and precedes all WGSL code. Each key is valid only in certain kinds of file and may appear once. A shader file is at most 16,384 bytes.",
    next: "Fix the header line, then check the file again.",
  },
  "shader-param-invalid": {
    severity: "error",
    summary: "A `param`, `instance` or `global` line is invalid, or there are too many.",
    explanation:
      "A param has a camelCase name that is unique in the header, a type, a default of that type and, optionally, a range that contains the default. Params pack into at most 256 bytes. A shader's instance params have at most 16 floats, and a project's globals at most 16 KiB. Two files of one shader may declare a name only in the same way.",
    next: "Fix the declaration, then check the file again.",
  },
  "shader-global-conflict": {
    severity: "error",
    summary: "Two declarations of a global disagree.",
    explanation:
      "A global has one value for all shaders, so each declaration of its name needs the same type, default and range. The message gives both locations.",
    next: "Declare the global once, in a file that each shader imports.",
  },
  "shader-color-scale": {
    severity: "warning",
    summary: "A color in a header, material or scene appears to use a scale of 0 to 255.",
    explanation:
      "A color's components are linear, with white at 1, so `[255, 128, 0]` is 255 times too bright. The warning applies if all three are integers from 0 to 255, one is at least 64, and the param declares no range with a maximum below 65,504.",
    next: "Write the color as `#RRGGBB`. For an HDR color, use a separate intensity, or declare a range.",
  },
  "shader-texture-invalid": {
    severity: "error",
    summary: "A texture slot is invalid, its file cannot be used, or there are too many.",
    explanation:
      "A slot holds `color`, `data`, `normal` or `hdr` texels. Its default is `white`, `black`, `flat`, `builtin:noise`, or the relative path of a PNG, JPEG or WebP file inside the workspace. A file cannot be the default of a cube, a volume or an `hdr` slot. The line may end with one wrap mode, one filter and, unless the filter is `nearest`, `anisotropy(n)`. A shader has at most 6 textures and 2 draw textures, so that it fits WebGPU's default limits.",
    next: "Fix the slot or its path, then check the file again.",
  },
  "shader-model-mismatch": {
    severity: "error",
    summary:
      "The header does not match the entry functions, or the shader does not support its use.",
    explanation:
      "`model: stylized` requires `fn light` and `fn ambient`, `bounds` requires `fn vertex`, a `varying` requires the form that returns `VertexOutput`, `postLighting: on` requires `fn post_lighting`, `tonemap` requires `model: unlit`, and `reads` requires a blended surface. A screen effect cannot read `model`. Particles need a blended surface without `billboard`.",
    next: "Add what is missing, or remove what does not apply.",
  },
  "shader-code-ignored": {
    severity: "warning",
    summary: "Part of a shader has no effect with its header.",
    explanation:
      "`post_lighting()` runs only with `postLighting: on`. A `VertexOutput`'s `offset` needs `bounds` above 0. `clearcoat`, `clearcoatRoughness`, `sheen` and `transmissionColor` need `model: lit`, and `custom` needs `model: stylized`. An unlit surface with `blend: add` draws only `emission`.",
    next: "Change the header, or remove the code.",
  },
  "shader-compile-error": {
    severity: "error",
    summary: "The WGSL is invalid, or some browsers reject it.",
    explanation:
      "The build applies the WGSL specification's rules for syntax, types, constants and uniformity, and the limits of browsers' compilers on size and nesting. Code that passes here compiles in the player's browser.",
    next: "Fix the first error, then check the file again.",
  },
  "shader-compile-warning": {
    severity: "warning",
    summary:
      "The WGSL is valid, but a browser would warn about it, or some devices do not support it.",
    explanation:
      "A `diagnostic` directive or attribute lowered a rule to a warning, or names a rule that does not exist. Or a program, a raw material or a pass enables `f16`, which needs a device with the feature `shader-f16`.",
    next: "Fix the cause, or ignore the warning: the build continues.",
  },
  "shader-forbidden": {
    severity: "error",
    summary: "The code uses a construct that the sandbox does not allow.",
    explanation:
      "A surface or post shader contains functions, constants, structs and aliases. Bindings, entry points, module-scope variables, directives, `discard`, atomics, barriers and texture handles are reserved for the wrapper, so that one source compiles for every pass. A local array has at most 64 elements, and `vertex()` cannot compute derivatives.",
    next: "Use the header's params and textures, or write a `kind: raw` shader.",
  },
  "shader-loop-unbounded": {
    severity: "error",
    summary: "A loop's iteration count is not constant, or exceeds the limit.",
    explanation:
      "Only `for` loops are allowed, with a constant step, a start and bound that are constant or have a declared range, at most 32 iterations each and at most 256 across nested loops and the calls between them. That bounds the cost, so no shader can hang the GPU.",
    next: "Loop to a constant or to a param with a range, and exit early with `break`. `maxLoopIterations` in the config's `overrides` raises the limit.",
  },
  "shader-cost-over-cap": {
    severity: "error",
    summary: "The estimated cost of a pixel is above the hard cap.",
    explanation:
      "An operation costs 1 unit, a transcendental 4 and a texture fetch 8, multiplied by the iteration counts of enclosing loops. The hard caps are 600 units and 8 fetches for `web` and `mobile`, and 2,000 and 16 for `desktop`. The strictest target applies.",
    next: "Simplify the most expensive lines, move them behind `QUALITY == 2`, or add the `overrides` entry that the error shows.",
  },
  "shader-cost-high": {
    severity: "warning",
    summary: "The estimated cost of a pixel is above the soft cap.",
    explanation:
      "The soft caps are 150 units and 4 fetches for `web` and `mobile`, and 400 and 8 for `desktop`. A shader above them suits surfaces that cover a small part of the screen.",
    next: "Simplify the most expensive lines if the surface can fill the screen.",
  },
  "shader-variants-over-cap": {
    severity: "error",
    summary: "A shader needs more than 10 pipelines.",
    explanation:
      "Each combination of pass, mesh kind and sidedness that a shader is drawn with is one pipeline, and the pipeline count determines the load time. The cap applies to one renderer at one sample count, across the materials of a scene or of a whole project. Only the HD profile has enough variants to exceed it.",
    next: "Draw the shader on fewer kinds of mesh, or with one sidedness.",
  },
  "shader-vertex-cracks": {
    severity: "warning",
    summary: "Under the HD profile: `vertex()` can separate two coincident vertices.",
    explanation:
      "A mesh has coincident vertices along a hard edge or a seam, with different normals, UVs or colors. An offset that depends on those attributes opens a crack there, and rays and light leak through it.",
    next: "Compute the offset from positions only, or use the shader only on meshes without seams.",
  },
  "shader-raw-disabled": {
    severity: "error",
    summary: "A `kind: raw` or `kind: pass` file is used while the `raw` option is off.",
    explanation:
      "These files run outside the sandbox and the cost caps, so a project must enable them explicitly.",
    next: "Set the `raw` option, or write a surface or post shader.",
  },
  "program-group0-unrecognized": {
    severity: "error",
    summary: "A program's group 0 contains something other than a camera or a model.",
    explanation:
      "The view binds group 0 and identifies its contents by layout, not by name: a `mat4x4f` and a `vec4f` are a `SceneCamera`, and two `mat4x4f`s a `SceneModel`. They may share one uniform.",
    next: "Move the other bindings to group 1 or above, and assign them with `set()`.",
  },
  "program-location-reserved": {
    severity: "error",
    summary: "A program's vertex attribute is at one of the locations 8 to 11.",
    explanation:
      "Those four are the columns of `instanceMatrix`, each a `vec4f` whose name starts with `instanceMatrix`.",
    next: "Move the attribute to a location from 3 to 7 or from 12 to 15.",
  },
  "material-invalid": {
    severity: "error",
    summary:
      "A material file is not valid JSON, or a key is unknown, repeated or of the wrong type.",
    explanation:
      "A material file is one JSON object. Comments and trailing commas are allowed. The published JSON Schema lists its keys.",
    next: "Fix the key, then check the file again.",
  },
  "material-shader-missing": {
    severity: "error",
    summary: "A material's `shader` does not resolve to a surface shader.",
    explanation:
      "`shader` is the path of a `*.shader.wgsl` file, relative to the material and inside the workspace. Letter case must match on every operating system.",
    next: "Fix the path, or create the shader.",
  },
  "material-shader-param-unknown": {
    severity: "error",
    summary: "A material sets a param that its shader does not declare.",
    explanation: "The keys of `params` are the names of the shader's params and textures.",
    next: "Fix the name, or declare the param in the shader's header.",
  },
  "material-shader-param-range": {
    severity: "error",
    summary: "A material's value has the wrong type, is out of range, or names no usable texture.",
    explanation:
      "A value must have its param's type and lie within its range. A color is three linear numbers, or `#RRGGBB` or `#RGB` in sRGB. A texture is a built-in name or a relative path, and an array slot accepts 1 to 64 of them.",
    next: "Fix the value, or widen the range in the shader's header.",
  },
  "material-field-ignored": {
    severity: "warning",
    summary: "A material has a key that has no effect.",
    explanation:
      "Unless its shader calls `surface_base()`, a material with `shader` ignores the keys of stock materials: factors, maps, car keys, `shading` and `layers`. In a stock material, some keys depend on another: for example, `opacity` requires an `alphaMode`.",
    next: "Remove the key, add the key that it requires, or pass its value to the shader as a param.",
  },
  "build.config-invalid": {
    severity: "error",
    summary: "An option is unknown, or has an invalid value.",
    explanation: "The plugin's argument and `shaderkiln.config.json` accept the same options.",
    next: "Fix the option, then build again.",
  },
  "build.config-ignored": {
    severity: "warning",
    summary: "An option has a value that has no effect.",
    explanation:
      "`costCapUnits` and `costCapFetches` can raise the hard caps, and never lower them. Below 600 units or 8 fetches, the target's own cap applies. An import's attributes set no constants through an alias that hides the `.wgsl` suffix.",
    next: "Raise the value, or remove the option.",
  },
  "build.scene-invalid": {
    severity: "error",
    summary: "A scene file is malformed, references an unusable asset, or exceeds a limit.",
    explanation:
      "A scene lists the materials and screen effects that a level draws. It has at most 4 screen effects and, on the web, at most 128 shader families.",
    next: "Fix the entry, or split the level into several scenes.",
  },
  "build.shader-scene-prewarm-heavy": {
    severity: "warning",
    summary: "A scene's pipelines are predicted to take more than 400 ms to build.",
    explanation:
      "The prediction is 3.5 ms per pipeline, so the warning starts at 115 pipelines. Materials add no pipelines; shaders, mesh kinds and sidedness do.",
    next: "Merge similar shaders, and vary their params instead.",
  },
  "build.shader-hd-partial": {
    severity: "warning",
    summary: "Under the HD profile: an HD host supports only part of a shader's header.",
    explanation:
      "Such a host draws no raw materials, runs only the passes that list `hd` among their `renderers`, and ignores `tonemap: off` where it uses weighted blending. The shader is still built, and other renderers support it fully.",
    next: "Follow the hint, or use the shader only with another renderer.",
  },
  "render.hd.unavailable": {
    severity: "warning",
    summary: "An HD preview was requested, and the standard renderer's image is shown instead.",
    explanation:
      "An HD host is a game's own renderer, which the tools cannot run. `preview` lists HD under `skipped` when HD is requested, which is the default under the HD profile.",
    next: "Render the captures of `shaderkiln critic plan --hd` in your own host.",
  },
  "render.shader.downgraded": {
    severity: "warning",
    summary: "A shader draws, but without an input that it requests.",
    explanation:
      "At run time, a renderer cannot honor part of a shader, such as `tonemap: off` in three.js, and draws it without that part. Under the HD profile, the build reports this for each `dpdx`, `dpdy` and `fwidth`, which return 0 in a ray hit and in a bake.",
    next: "Follow the message, or accept the reduced quality.",
  },
  "render.shader.families-many": {
    severity: "warning",
    summary: "A scene for `web` or `mobile` has more than 64 shader families.",
    explanation:
      "The web has no pipeline cache that a game controls, so each family (compiled shader) adds to the time of every cold load. For `web`, more than 128 families are rejected.",
    next: "Merge similar shaders, or split the level into several scenes.",
  },
};
