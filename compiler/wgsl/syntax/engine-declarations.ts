/** Translates the `uniform` and `render_mode` statements of other engines to header lines. */

import {
  findByName,
  formatNameList,
  type NameTable,
  toCamelCase,
} from "../../diagnostics/suggest.ts";

/** Maps Godot's render modes to header lines. */
const LINES_BY_RENDER_MODE: NameTable = {
  unshaded: "model: unlit",
  "diffuse_toon specular_toon": "model: stylized",
  blend_mix: "blend: blend",
  blend_add: "blend: add",
  blend_mul: "blend: multiply",
  blend_premul_alpha: "blend: premultiplied",
  cull_front: "cull: front",
  cull_disabled: "cull: none",
  depth_draw_always: "depthWrite: on",
  depth_draw_never: "depthWrite: off",
  "depth_prepass_alpha depth_draw_alpha_prepass": "blend: blend",
  "depth_test_disabled depth_test_disable": "depthCompare: always",
  depth_test_inverted: "depthCompare: greater",
};

const EXAMPLE_LINES = ["model: unlit", "blend: add"];

const SLOTS_BY_TEXTURE_TYPE: NameTable = {
  "texture_cube<f32>": 'cube(color) = "black"',
  "texture_3d<f32>": 'volume(data) = "black"',
};

/** `statement` is the source text of a `render_mode` statement. */
export function formatRenderModeLines(statement: string): string {
  const lines = new Set(
    statement.split(/\W+/).flatMap((mode) => findByName(LINES_BY_RENDER_MODE, mode) ?? []),
  );
  const headerLines = Array.from(lines.size > 0 ? lines : EXAMPLE_LINES, (line) => `//! ${line}`);
  const materialKeys = /\b(?:depth_prepass_alpha|depth_draw_alpha_prepass)\b/.test(statement)
    ? ', and `"alphaPrepass": true` with `"alphaCutoff": 0.99` in the material file'
    : "";
  return formatNameList(headerLines, "and") + materialKeys;
}

/** Returns the header line that replaces the uniform declared by `statement`, and how to read it. */
export function formatUniformReplacement(name: string, type: string, statement: string): string {
  if (/\bhint_screen_texture\b|\b_Camera(?:Opaque|Color)Texture\b|\b_GrabTexture\b/.test(statement))
    return "`//! reads: color` to a blended surface, and call `scene_color(uv)`";
  if (/\bhint_depth_texture\b|\b_CameraDepthTexture\b/.test(statement))
    return "`//! reads: depth` to a blended surface, and call `scene_depth(uv)`";
  if (/\bhint_normal_roughness_texture\b|\b_Camera(?:Depth)?NormalsTexture\b/.test(statement))
    return "`//! reads: depth` to a blended surface, and call `scene_normal(uv)`";
  const key = toCamelCase(name);
  if (type.startsWith("texture")) {
    const slot = findByName(SLOTS_BY_TEXTURE_TYPE, type);
    const call = `tex_${key}(${slot ? "coordinates" : "uv"})`;
    return `\`//! texture ${key}: ${slot ?? 'color = "white"'}\` and call \`${call}\``;
  }
  const [keyword, owner] = /^global\b/.test(statement)
    ? ["global", "globals"]
    : /^instance\b/.test(statement)
      ? ["instance", "instance"]
      : ["param", "params"];
  return `\`//! ${keyword} ${key}: ${type} = …\` and read \`${owner}.${key}\``;
}
