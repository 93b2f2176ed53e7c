/** Hover documentation for header keys and their values. */

import type { HeaderKey } from "../../header/keys.ts";

export const KEY_DOCS: Readonly<Record<HeaderKey["name"], string>> = {
  kind: "The kind of shader. Default: `surface`.",
  model: "How the surface is lit. Default: `lit`.",
  blend: "How the surface covers what is behind it. Default: `opaque`.",
  cull: "Which faces are not drawn. Default: `back`. A material can override it.",
  depthWrite:
    "Whether the surface writes depth. Default: `on`, unless it is blended or its `depthCompare` is neither `less` nor `less-equal`. A material can override it.",
  depthCompare:
    "A pixel is drawn if its depth passes this comparison with the stored depth. Default: `less-equal`. A material can override it.",
  reads:
    "Lets a blended surface read the opaque scene: `color` for `scene_color()`, and `depth` for `scene_depth()` and `scene_depth_behind()`.",
  bounds: "The maximum distance, in meters, that `vertex()` may displace a vertex.",
  billboard: "Turns the mesh toward the camera. It keeps its position and scale. Default: `off`.",
  postLighting: "Whether `post_lighting()` changes the lit color. Default: `off`.",
  varying: "A value that `vertex()` writes to its `VertexOutput`, and `surface()` reads from `in`.",
  tonemap: "Whether exposure and tonemapping apply to an `unlit` color. Default: `on`.",
  slot: "The position of this effect in the screen effect chain. Default: `beforeTonemap`.",
  renderers: "The renderers that the file is written for.",
  targets: "The targets that the file is written for.",
  at: "The point in the frame at which the pass runs.",
  input: "The frame attachments that the pass reads.",
  param: "A value that each material sets. Code reads it from `params`.",
  instance: "A float, vector or color that each entity sets. Code reads it from `instance`.",
  global: "A value that `setGlobals()` sets for all shaders. Code reads it from `globals`.",
  texture: "An image that each material sets. Code reads it with `tex_<name>(uv)`.",
  drawTexture: "An image that is bound for each draw. Code reads it with `tex_<name>(uv)`.",
};

/** Keyed by `<topic> <value>`. The topic is a header key, `type`, `texels` or `image`. */
export const VALUE_DOCS: ReadonlyMap<string, string> = new Map([
  ["kind surface", "The material of a mesh, defined by `surface()`."],
  ["kind post", "A screen effect."],
  ["kind raw", "A mesh's whole pipeline, outside the sandbox."],
  ["kind pass", "A custom pass, outside the sandbox."],
  ["model lit", "Physically based lighting, plus `emission`."],
  ["model unlit", "`baseColor + emission`, independent of the lights."],
  ["model stylized", "Your own `light()` and `ambient()` shade the surface."],
  ["billboard on", "Parallel to the screen."],
  ["billboard y", "Upright, and rotated only about the world's Y axis."],
  ["varying flat", "Not interpolated: the triangle's first vertex sets the value."],
  ["blend opaque", "Hides what is behind it."],
  ["blend mask", "Discarded where `opacity` is below the material's `alphaCutoff`."],
  ["blend blend", "Alpha-blended by `opacity`, back to front."],
  ["blend add", "Additive blending of the color, multiplied by `opacity`."],
  ["blend premultiplied", "Adds the color, and covers what is behind it by `opacity`."],
  ["blend multiply", "Multiplies what is behind it by the color, weighted by `opacity`."],
  ["cull front", "Draws only back faces, as an outline's hull or a skybox needs."],
  ["cull none", "Draws both sides."],
  ["depthWrite prepass", "Writes depth first, so a blended mesh shows only its nearest layer."],
  ["depthCompare greater", "Draws only where another surface hides this one."],
  ["depthCompare always", "Disables the depth test."],
  [
    "type color",
    "A linear `vec3f` in code. Written as three linear numbers, or as `#RRGGBB` or `#RGB`.",
  ],
  [
    "type colorAlpha",
    "A linear `vec4f` in code. Written as four linear numbers, or as `#RRGGBBAA`.",
  ],
  ["type mat3x3f", "Written as 9 numbers, column by column. Default: the identity."],
  ["type mat4x4f", "Written as 16 numbers, column by column. Default: the identity."],
  ["type array", "A fixed number of elements, as in `array<vec3f, 4>`. Default: zeros."],
  ["texels color", "An sRGB image. Samples are converted to linear."],
  ["texels data", "Non-color data. Samples are the file's bytes divided by 255."],
  ["texels normal", "A normal map with green up. Decode a sample with `unpack_normal()`."],
  ["texels array", "Several layers of one kind, as in `array(color)`."],
  ["image flat", "A flat normal map."],
  ["image builtin:noise", "Tiling noise, with four independent channels."],
]);
