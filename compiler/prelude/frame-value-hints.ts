/** Porting hints for the names of `camera`, `model` and `sun` in Godot, Unity, three.js and GLSL. */

import type { NameTable } from "../diagnostics/suggest.ts";

export const CAMERA_AND_SUN_HINTS: NameTable = {
  "viewMatrix cameraViewMatrix VIEW_MATRIX INV_CAMERA_MATRIX UNITY_MATRIX_V unity_MatrixV unity_WorldToCamera GetWorldToViewMatrix":
    "read `camera.view`; view space looks along -Z",
  "inverseViewMatrix viewMatrixInverse cameraMatrixWorld cameraWorldMatrix INV_VIEW_MATRIX MAIN_CAM_INV_VIEW_MATRIX CAMERA_MATRIX UNITY_MATRIX_I_V unity_MatrixInvV unity_CameraToWorld":
    "read `camera.inverseView`; view space looks along -Z",
  "projectionMatrix cameraProjectionMatrix gl_ProjectionMatrix PROJECTION_MATRIX UNITY_MATRIX_P unity_CameraProjection GetViewToHClipMatrix":
    "read `camera.projection`; depth is 0 at the near plane and 1 at the far plane",
  "projectionMatrixInverse inverseProjectionMatrix cameraProjectionMatrixInverse INV_PROJECTION_MATRIX UNITY_MATRIX_I_P unity_CameraInvProjection":
    "read `camera.inverseProjection`; depth is 0 at the near plane and 1 at the far plane",
  "viewProjectionMatrix UNITY_MATRIX_VP unity_MatrixVP GetWorldToHClipMatrix":
    "read `camera.viewProjection`",
  UNITY_MATRIX_I_VP: "write `camera.inverseView * camera.inverseProjection`",
  "TransformWorldToView UnityWorldToViewPos": "write `(camera.view * vec4f(worldPos, 1)).xyz`",
  "TransformWorldToHClip UnityWorldToClipPos": "write `camera.viewProjection * vec4f(worldPos, 1)`",
  "cameraPosition cameraPos CAMERA_POSITION_WORLD _WorldSpaceCameraPos GetCameraPositionWS":
    "read `camera.position`",
  "CAMERA_DIRECTION_WORLD GetViewForwardDir": "the camera faces `-camera.inverseView[2].xyz`",
  "cameraNear cameraFar _ProjectionParams _ZBufferParams": "read `camera.near` or `camera.far`",
  "VIEWPORT_SIZE _ScreenParams _ScaledScreenParams screenSize viewportSize u_resolution":
    "read `camera.resolution`",
  SCREEN_PIXEL_SIZE: "write `1 / camera.resolution`",
  "LinearEyeDepth Linear01Depth perspectiveDepthToViewZ orthographicDepthToViewZ":
    "`scene_depth(uv)` is already linear, in meters; divide it by `camera.far` for 0 to 1",
  "_WorldSpaceLightPos0 _MainLightPosition LIGHT0_DIRECTION sunDirection":
    "read `sun.direction`, which points to the sun",
  "_LightColor0 _MainLightColor LIGHT0_COLOR sunColor": "read `sun.color`",
  "GetMainLight directionalLights": "read `sun.direction` and `sun.color`",
  inverse:
    "WGSL cannot invert a matrix: read `camera.inverseView`, `camera.inverseProjection` or `model.inverseMatrix`, or use `transpose` for a rotation",
};

export const MODEL_HINTS: NameTable = {
  "modelMatrix modelWorldMatrix instanceMatrix MODEL_MATRIX WORLD_MATRIX unity_ObjectToWorld _Object2World UNITY_MATRIX_M GetObjectToWorldMatrix":
    "read `model.matrix`",
  "modelMatrixInverse modelWorldMatrixInverse unity_WorldToObject _World2Object UNITY_MATRIX_I_M GetWorldToObjectMatrix":
    "read `model.inverseMatrix`",
  "modelNormalMatrix MODEL_NORMAL_MATRIX": "read `model.normalMatrix`",
  "normalMatrix gl_NormalMatrix MODELVIEW_NORMAL_MATRIX UNITY_MATRIX_IT_MV":
    "write `camera.view * model.normalMatrix` for view space, or `model.normalMatrix` for world space",
  "modelViewMatrix gl_ModelViewMatrix MODELVIEW_MATRIX UNITY_MATRIX_MV":
    "write `camera.view * model.matrix`; to face the camera, add `//! billboard: on` instead",
  "modelViewProjection gl_ModelViewProjectionMatrix UNITY_MATRIX_MVP UnityObjectToClipPos TransformObjectToHClip":
    "the wrapper projects each vertex; for another point, use `camera.viewProjection * model.matrix`",
  "modelPosition NODE_POSITION_WORLD": "read `model.matrix[3].xyz`",
  NODE_POSITION_VIEW: "write `(camera.view * model.matrix[3]).xyz`",
  TransformObjectToWorld: "write `(model.matrix * vec4f(objectPos, 1)).xyz`",
  TransformWorldToObject: "write `(model.inverseMatrix * vec4f(worldPos, 1)).xyz`",
  UnityObjectToViewPos: "write `(camera.view * model.matrix * vec4f(objectPos, 1)).xyz`",
  "UnityObjectToWorldNormal TransformObjectToWorldNormal":
    "`in.normal` is already in world space; for another normal, use `model.normalMatrix`",
};
