// The values `camera`, `model` and `sun`. The compiler prints `camera.near` as a call of
// `pl_get_camera_near`, and likewise for every member, so a shader links only what it reads.

struct pl_CameraValues {
  /// World space to view space, in which the camera looks along -Z.
  view: mat4x4f,
  /// View space to world space.
  inverseView: mat4x4f,
  /// View space to clip space. Depth is 0 at the near plane and 1 at the far plane.
  projection: mat4x4f,
  /// Clip space to view space.
  inverseProjection: mat4x4f,
  /// World space to clip space.
  viewProjection: mat4x4f,
  /// In world space.
  position: vec3f,
  /// The distance to the near plane, in meters.
  near: f32,
  /// The distance to the far plane, in meters.
  far: f32,
  /// The size of the color target, in pixels.
  resolution: vec2f,
}

struct pl_ModelValues {
  /// Object space to world space.
  matrix: mat4x4f,
  /// World space to object space.
  inverseMatrix: mat4x4f,
  /// The inverse transpose of `matrix`, which transforms normals to world space.
  normalMatrix: mat4x4f,
}

struct pl_SunValues {
  /// The normalized direction to the sun.
  direction: vec3f,
  /// Radiance divided by pi, without shadows.
  color: vec3f,
}

// `camera-matrices` overrides this, because the minimal frame uniform has no such matrices.
fn pl_camera_matrix(index: u32) -> mat4x4f {
  return mat4x4f();
}

fn pl_get_camera_view() -> mat4x4f {
  return pl_camera_matrix(0);
}

fn pl_get_camera_inverseView() -> mat4x4f {
  return pl_camera_matrix(1);
}

fn pl_get_camera_projection() -> mat4x4f {
  return pl_camera_matrix(2);
}

fn pl_get_camera_inverseProjection() -> mat4x4f {
  return pl_camera_matrix(3);
}

// In a shadow pass, `pl_frame.viewProjection` is the light's.
fn pl_get_camera_viewProjection() -> mat4x4f {
  return pl_camera_matrix(4);
}

fn pl_get_camera_position() -> vec3f {
  return pl_frame.position.xyz;
}

fn pl_get_camera_near() -> f32 {
  return pl_frame.near;
}

fn pl_get_camera_far() -> f32 {
  return pl_frame.far;
}

fn pl_get_camera_resolution() -> vec2f {
  return pl_screen_size();
}

fn pl_get_model_matrix() -> mat4x4f {
  return pl_models[pl_model].matrix;
}

fn pl_get_model_inverseMatrix() -> mat4x4f {
  return transpose(pl_get_model_normalMatrix());
}

// The model record's `normalMatrix` is not used: a host may leave it equal to `matrix`.
fn pl_get_model_normalMatrix() -> mat4x4f {
  let matrix = pl_get_model_matrix();
  let cofactors = pl_cofactors(pl_axes(matrix));
  let volume = dot(matrix[0].xyz, cofactors[0]);
  // A singular matrix has no inverse, but its cofactor matrix still transforms normals.
  let basis = cofactors * (1 / select(volume, 1, volume == 0));
  let translation = -matrix[3].xyz * basis;
  return mat4x4f(
    vec4f(basis[0], translation.x),
    vec4f(basis[1], translation.y),
    vec4f(basis[2], translation.z),
    vec4f(0, 0, 0, 1),
  );
}

fn pl_get_sun_direction() -> vec3f {
  return pl_frame.sunDirection;
}

fn pl_get_sun_color() -> vec3f {
  return pl_frame.sunColor;
}
