/** Builders for shader source text. */

/** Header items without the `//!` prefix: an array, or one `;`-separated string. */
type HeaderItems = string | readonly string[];

const toItemArray = (items: HeaderItems) =>
  typeof items === "string" ? items.split(";").filter(Boolean) : items;

/** Formats each item as a `//!` line. */
export function formatHeader(items: HeaderItems): string {
  return toItemArray(items)
    .map((item) => `//! ${item.trim()}\n`)
    .join("");
}

/** Returns a shader whose `surface()` runs `body` on `s`, after `preamble` (header, helpers). */
export function createSurfaceShader(body = "", preamble = ""): string {
  return `${preamble}
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  ${body}
  return s;
}
`;
}

/** Returns an unlit shader with the `vec3f` expression `color`, and `lines` as its preamble. */
export function createColorShader(color = "vec3f(1.0)", ...lines: string[]): string {
  return createSurfaceShader(`s.baseColor = ${color};`, ["//! model: unlit", ...lines].join("\n"));
}

/** Returns an unlit shader with the header `items`. `statements` run after `color` is assigned. */
export function createUnlitShader(items: HeaderItems, color: string, statements = ""): string {
  const header = formatHeader(["model: unlit", ...toItemArray(items)]);
  return createSurfaceShader(`s.baseColor = ${color}; ${statements}`, header);
}

/** Returns a post shader that outputs the `vec3f` `color`, with an alpha that must be ignored. */
export function createPostShader(color: string, items: HeaderItems = [], preamble = ""): string {
  return `${formatHeader(["kind: post", ...toItemArray(items)])}${preamble}
fn screen(in: ScreenInput) -> vec4f { return vec4f(${color}, 0.25); }
`;
}

export const createVertexFunction = (offset: string) =>
  `fn vertex(in: VertexInput) -> vec3f { return ${offset}; }`;

/** Returns a `vertex()` of the second form, which runs `body` on `v`. */
export const createVertexOutputFunction = (body: string) =>
  `fn vertex(in: VertexInput) -> VertexOutput { var v = vertex_default(in); ${body} return v; }`;

export const createPostLighting = (color: string) =>
  `fn post_lighting(in: SurfaceInput, color: vec3f) -> vec3f { return ${color}; }`;

/** Returns the `light()` and `ambient()` of a stylized shader, from their return expressions. */
export const createLightingFunctions = (light: string, ambient = "vec3f()") =>
  `fn light(p: ShadePoint, l: Light) -> vec3f { return ${light}; }
fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f { return ${ambient}; }`;

export const createScaledLighting = (scale: string) =>
  createLightingFunctions(`l.color * ${scale}`, "irradiance");

export const TINTED_SHADER = createColorShader("params.tint", "//! param tint: color = (1, 0, 0)");

export function createTexturedShader(defaultTexture = "white"): string {
  return createColorShader(
    "tex_albedo(in.uv).rgb",
    `//! texture albedo: color = "${defaultTexture}"`,
  );
}

/** Returns the files of `count` distinct shaders, one material each, and a scene that lists all. */
export function createLevelFiles(count: number, material: object = {}) {
  const indices = Array.from({ length: count }, (_, index) => index);
  return Object.fromEntries([
    ...indices.map((n) => [`${n}.shader.wgsl`, createColorShader(`vec3f(${n}.5)`)]),
    ...indices.map((n) => [`${n}.material.json`, { shader: `${n}.shader.wgsl`, ...material }]),
    ["level.scene.json", { materials: indices.map((n) => `${n}.material.json`) }],
  ]);
}
