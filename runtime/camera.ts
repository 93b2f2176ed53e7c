/** `shaderkiln/runtime/camera`: for a custom renderer that supplies `cameraMatrices`. */

export { CAMERA_BYTES, type CameraValues, packCamera } from "../format/camera.ts";
