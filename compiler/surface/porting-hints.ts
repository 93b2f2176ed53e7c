/** Porting hints for surface shaders: the equivalents of other engines' built-in names. */

import type { NameTable } from "../diagnostics/suggest.ts";
import { MODEL_HINTS } from "../prelude/frame-value-hints.ts";

const formatOutputHint = (member: string): string =>
  `set \`${member}\` in the \`SurfaceOutput\` that you return`;

export const SURFACE_PORTING_HINTS: NameTable = {
  ...MODEL_HINTS,
  "SCREEN_UV screenUV ComputeScreenPos ComputeGrabScreenPos GetNormalizedScreenSpaceUV":
    "read `in.screenUv`, which runs from 0 to 1",
  "gl_FragCoord fragCoord FRAGCOORD":
    "read `in.screenUv`, which runs from 0 to 1; multiply it by `camera.resolution` for pixels",
  "iResolution resolution": "read `camera.resolution`, or `in.screenUv`, which runs from 0 to 1",
  "SCREEN_TEXTURE screen_texture _GrabTexture _CameraOpaqueTexture _CameraColorTexture SampleSceneColor transmissionSamplerMap viewportSharedTexture":
    "call `scene_color(uv)`, in a blended surface with `//! reads: color`",
  "DEPTH_TEXTURE depth_texture _CameraDepthTexture SampleSceneDepth SAMPLE_DEPTH_TEXTURE SAMPLE_DEPTH_TEXTURE_PROJ tDepth viewportDepthTexture":
    "call `scene_depth(uv)` for meters, in a blended surface with `//! reads: depth`",
  "NORMAL_ROUGHNESS_TEXTURE _CameraNormalsTexture _CameraDepthNormalsTexture SampleSceneNormals":
    "call `scene_normal(uv)` for world space, in a blended surface with `//! reads: depth`",
  "SHADOW_ATTENUATION UNITY_SHADOW_ATTENUATION LIGHT_ATTENUATION MainLightRealtimeShadow getShadowMask":
    "call `sun_shadow(in.worldPos, in.normal)`",
  "WorldNormalVector TransformTangentToWorld": "call `tangent_to_world(in, direction)`",
  WorldReflectionVector: "write `reflect(-in.viewDir, tangent_to_world(in, normal))`",
  "UnpackNormal UnpackNormalScale": "call `unpack_normal(texel)`",
  TRANSFORM_TEX: "declare a `vec4f` param, and write `uv * params.tiling.xy + params.tiling.zw`",
  "gl_PointCoord POINT_COORD": "draw the points as particles, and read `in.uv`",
  "gl_PointSize POINT_SIZE":
    "draw the points as particles, and set the emitter's `size`, in meters",
  LIGHT_IS_DIRECTIONAL: "in `fn light`, the sun's `distance` is 1e6",
  "BINORMAL vBitangent": "write `cross(in.normal, in.tangent.xyz) * in.tangent.w`",
  "INSTANCE_ID INSTANCE_CUSTOM gl_InstanceID gl_InstanceIndex unity_InstanceID UNITY_ACCESS_INSTANCED_PROP":
    "read `in.instanceRandom`, or declare an `//! instance` param and set it for each entity",
  "gl_FrontFacing FRONT_FACING": "read `in.frontFacing`",
  "normal vNormal NORMAL": "read `in.normal`, which is in world space",
  "position vPosition vWorldPosition worldPos VERTEX": "read `in.worldPos` or `in.objectPos`",
  "viewDir vViewPosition VIEW": "read `in.viewDir`, which points to the camera",
  "vColor COLOR": "read `in.color`",
  "ATTENUATION atten":
    "in `fn light` of `//! model: stylized`, multiply `light_attenuation()` by the light's `shadow`; its `color` already includes `light_attenuation()`",
  "lightDir lightDirection LIGHT LIGHT_COLOR DIFFUSE_LIGHT SPECULAR_LIGHT":
    "read `sun.direction` and `sun.color`; to shade with every light, write `//! model: stylized` with `fn light` and `fn ambient`",
  "outgoingLight finalColor":
    "to change the lit color, add `//! postLighting: on` and `fn post_lighting(in: SurfaceInput, color: vec3f) -> vec3f`",
  "gl_FragColor fragColor": "set `baseColor` or `emission` in the `SurfaceOutput` that you return",
  ALBEDO: formatOutputHint("baseColor"),
  ALPHA: `${formatOutputHint("opacity")}, and add \`//! blend: blend\``,
  EMISSION: formatOutputHint("emission"),
  ROUGHNESS: formatOutputHint("roughness"),
  METALLIC: formatOutputHint("metallic"),
  SPECULAR: formatOutputHint("specular"),
  "gl_Position POSITION":
    "return an offset from `fn vertex` as a `vec3f`, or a `VertexOutput` with a `clipOffset`, and the wrapper projects the vertex; for a sky's `z = w`, add `//! farPlane: on`",
  "UV2 vUv2 uv1 uv2": "read `in.uv1`",
  "gl_VertexID gl_VertexIndex VERTEX_ID SV_VertexID": "read `in.vertexIndex` in `fn vertex`",
  "tangent TANGENT vTangent": "read `in.tangent`, which is in world space",
  "gl_FragDepth DEPTH": `${formatOutputHint("depthOffset")}, in meters toward the camera`,
  AO: formatOutputHint("ao"),
  NORMAL_MAP: formatOutputHint("normal"),
  CLEARCOAT: formatOutputHint("clearcoat"),
  CLEARCOAT_ROUGHNESS: formatOutputHint("clearcoatRoughness"),
  BACKLIGHT: formatOutputHint("transmission` and `transmissionColor"),
  clip: "use `//! blend: mask`, and return an `opacity` of 0 where the pixel should be discarded",
};
