/**
 * Porting hints for names from GLSL, HLSL, Shadertoy, Godot, Unity and three.js whose equivalent is
 * provided by the wrapper and not by WGSL itself.
 */

import { findByName, formatNameList, type NameTable, toCamelCase } from "../diagnostics/suggest.ts";
import type { ShaderHeader } from "../header/header.ts";
import { CAMERA_AND_SUN_HINTS } from "../prelude/frame-value-hints.ts";
import type { StructType } from "../wgsl/types.ts";

/** Maps texture functions to the text after `tex_<name>` in the equivalent accessor call. */
const TEXTURE_ACCESSOR_CALLS: NameTable = {
  "texture texture2D tex2D sample SAMPLE_TEXTURE2D": "(uv)",
  "textureCube texCUBE SAMPLE_TEXTURECUBE": "(direction)",
  "texture3D tex3D SAMPLE_TEXTURE3D": "(coordinates)",
  "textureLod tex2Dlod": "_lod(uv, lod)",
  textureGrad: "_grad(uv, ddx, ddy)",
  texelFetch: "_load(texel)",
  textureSize: "_size()",
};

/** Hints that apply to every shader kind. */
const COMMON_HINTS: NameTable = {
  ...CAMERA_AND_SUN_HINTS,
  in: "use the name that your entry function gives its parameter, and pass a helper what it needs as an argument",
  "time iTime uTime u_time TIME _Time": "read `in.time`",
  "_SinTime _CosTime": "write `sin(time_phase(hertz) * TAU)`, or the same with `cos`",
  "uv vUv v_uv UV texCoord": "read `in.uv`",
  "uniforms material": "read `params.name`, for a `//! param` of the header",
  "iMouse iFrame iTimeDelta iDate": "declare a `//! param` in the header, and set it from the game",
  "iChannel0 iChannel1 iChannel2 iChannel3 TEXTURE _MainTex":
    'declare `//! texture image: color = "white"` in the header, and read it with `tex_image(uv)`',
  rgb: "a color is a `vec3f` of linear numbers from 0 to 1, such as `vec3f(1.0, 0.5, 0.0)`",
  "map mapRange": "call `remap(x, fromLow, fromHigh, toLow, toHigh)`",
  "default_surface defaultSurface": "call `surface_default()`",
  M_PI: "write `PI`",
  TWO_PI: "write `TAU`",
  "noise snoise cnoise perlin": "call `noise1`, `noise2` or `noise3`, by the width of the argument",
  fbm: "call `fbm2(p, octaves)` or `fbm3(p, octaves)`, by the width of `p`",
  "hash rand random": "call `hash11` on an `f32`, `hash21` on a `vec2f` or `hash33` on a `vec3f`",
  "voronoi worley": "call `voronoi2`",
};

/** Maps other engines' member names, in camelCase, to members of the interface structs. */
const MEMBER_SYNONYMS: NameTable = {
  "albedo diffuse color colour rgb": "baseColor color",
  "alpha a transparency": "opacity",
  "emissive glow": "emission",
  "metalness metal": "metallic",
  "occlusion ambientOcclusion": "ao",
  "position pos": "worldPos objectPos pixel position",
  "worldPosition positionWS": "worldPos position",
  "localPos localPosition objectPosition positionOS": "objectPos",
  "worldNormal normalWS normalMap": "normal",
  "view viewDirection eye": "viewDir",
  "texCoord texCoords texcoord screenUv": "uv",
  "fragCoord screenPos": "screenUv pixel",
  vertexColor: "color",
  "dir lightDir": "direction",
  shadowAttenuation: "shadow",
  "uv2 texcoord1": "uv1",
  "viewMatrix matrixWorldInverse worldToCameraMatrix": "view",
  "matrixWorld worldMatrix localToWorldMatrix cameraToWorldMatrix transform": "inverseView matrix",
  "invView viewInverse": "inverseView",
  "proj projectionMatrix": "projection",
  "invProjection projectionMatrixInverse": "inverseProjection",
  "viewProj viewProjectionMatrix": "viewProjection",
  "inverse invMatrix worldToLocalMatrix": "inverseMatrix",
  "size viewport screenSize": "resolution",
};

/** `kindHints`, which are specific to the shader kind, take precedence over `COMMON_HINTS`. */
export function getPortingHint(
  name: string,
  kindHints: NameTable,
  { textures }: ShaderHeader,
): string | undefined {
  const accessorCall = findByName(TEXTURE_ACCESSOR_CALLS, name);
  if (!accessorCall) return findByName(kindHints, name) ?? findByName(COMMON_HINTS, name);
  return `write \`tex_${textures[0]?.name ?? "name"}${accessorCall}\`, for a \`//! texture\` of the header`;
}

export function getMemberHint(
  { name: structName, members }: StructType,
  name: string,
): string | undefined {
  const hasMember = (memberName: string): boolean =>
    members.some((member) => member.name === memberName);
  const camelCaseName = toCamelCase(name);
  if (/^(?:smoothness|gloss(?:iness)?)$/.test(camelCaseName) && hasMember("roughness")) {
    return `use \`roughness\`, which is 1 minus the ${camelCaseName}`;
  }
  if (
    structName === "ShadePoint" &&
    /^(?:uv1?|screenUv|screenPos|objectPos|tangent)$/.test(camelCaseName)
  )
    return "store it in the `custom` that `surface()` returns, a `vec4f`, and read `custom` here";
  if (
    structName === "Light" &&
    /^(?:atten|attenuation|distanceAttenuation|falloff)$/.test(camelCaseName)
  )
    return "call `light_attenuation()`, which `color` already includes; the shadow is in `shadow`";
  if (
    /^(?:objectNormal|localNormal|normalOS)$/.test(name) &&
    structName.endsWith("Input") &&
    hasMember("normal")
  )
    return "write `normalize((vec4f(in.normal, 0) * model.matrix).xyz)`";
  const suggestions =
    findByName(MEMBER_SYNONYMS, camelCaseName)?.split(" ").filter(hasMember) ?? [];
  return suggestions.length > 0 ? `did you mean ${formatNameList(suggestions)}?` : undefined;
}
