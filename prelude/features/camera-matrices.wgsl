// The host capability `cameraMatrices`: the frame uniform continues with the main camera's matrices.

// The members of the wrapper's `pl_Frame`, followed by `camera`.
struct pl_Frame {
  viewProjection: mat4x4f,
  position: vec4f,
  forward: vec3f,
  parallel: f32,
  sunDirection: vec3f,
  time: f32,
  sunColor: vec3f,
  sky: vec3f,
  near: f32,
  ground: vec3f,
  far: f32,
  wind: vec3f,
  resolution: vec2f,
  // In the order of `pl_CameraValues`.
  camera: array<mat4x4f, 5>,
}

fn pl_camera_matrix(index: u32) -> mat4x4f {
  return pl_frame.camera[index];
}
