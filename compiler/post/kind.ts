/** `kind: post`: a full-screen post-processing effect. */

import { cameraMatrices, ownDepth, screenEffect } from "../../prelude/generated/chunks.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { getPreludeDeclaration, getPreludeTopic, PUBLIC_NAMES } from "../prelude/prelude.ts";
import { SURFACE_KIND } from "../surface/kind.ts";
import { formatType } from "../wgsl/types.ts";
import type { WrappedKind } from "../wrapped/kind.ts";
import { readsCameraMatrices } from "../wrapped/requirements.ts";

export const POST_KIND: WrappedKind = {
  entries: [
    { name: "screen", isRequired: () => true },
    ...SURFACE_KIND.entries.map(({ name, isUnreserved }) => ({
      name,
      isUnreserved,
      isOfOtherKind: true,
      isRequired: () => false,
    })),
  ],

  checkPreludeName(name) {
    if (name === "model") return MODEL_UNAVAILABLE;
    return isSurfaceOnly(name) ? createSurfaceOnlyError(name) : undefined;
  },

  portingHints: {
    "gl_FragCoord fragCoord FRAGCOORD": "read `in.pixel`, which counts from the top left",
    SCREEN_UV: "read `in.uv`",
    "iResolution resolution": "read `in.resolution`",
    "gl_FragColor fragColor": "return the color from `fn screen`",
    "tDiffuse inputBuffer iChannel0 _MainTex _BlitTexture _CameraOpaqueTexture SampleSceneColor SCREEN_TEXTURE screen_texture":
      "read `in.color`, or `scene_color(uv)` for another pixel",
    "tDepth depthBuffer _CameraDepthTexture SampleSceneDepth SAMPLE_DEPTH_TEXTURE DEPTH_TEXTURE depth_texture":
      "read `in.depth`, or `scene_depth(uv)` for another pixel",
    "tOld tPrev prevFrame previousFrame backbuffer _PrevTex _HistoryTex":
      "call `previous_color(uv)`, for what this effect returned in the previous frame",
    "tNormal normalBuffer _CameraNormalsTexture _CameraDepthNormalsTexture SampleSceneNormals NORMAL_ROUGHNESS_TEXTURE":
      "call `scene_normal(uv)`, which is in world space",
    "_MainTex_TexelSize _BlitTexture_TexelSize texelSize TEXTURE_PIXEL_SIZE":
      "write `1 / in.resolution`",
  },

  createRecordParts(header, usage) {
    const { slot } = header;
    const readsPixelDepth = usage.has("ScreenInput.depth");
    return {
      slot,
      ...((readsPixelDepth || usage.has("scene_depth")) && { readsDepth: true }),
      wrapper: [screenEffect],
      code: [
        ...(readsPixelDepth ? [ownDepth] : []),
        ...(readsCameraMatrices(header, usage) ? [cameraMatrices] : []),
      ],
    };
  },
};

/** Whether `name` is in the prelude's surface interface, or has a parameter whose type is. */
function isSurfaceOnly(name: string): boolean {
  const declaration = PUBLIC_NAMES.has(name) ? getPreludeDeclaration(name) : undefined;
  const parameters = declaration?.kind === "function" ? declaration.parameters : [];
  const names = [name, ...parameters.map(({ type }) => formatType(type))];
  return names.some((referencedName) => getPreludeTopic(referencedName) === "surface");
}

const MODEL_UNAVAILABLE: DiagnosticMessage = {
  code: "shader-model-mismatch",
  message: "`model` is the entity being drawn, and a `kind: post` file draws no entity",
  hint: "pass the entity's position or matrix as a `//! param`; `camera` and `sun` are available here",
};

const createSurfaceOnlyError = (name: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `\`${name}\` is for surface shaders, and this is a \`kind: post\` file`,
  hint: "an effect has the scene as `in.color` and `in.depth`, or `scene_color(uv)` and `scene_depth(uv)`",
});
