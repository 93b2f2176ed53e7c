// Bind group 0: per-frame and per-entity data. Features add bindings from index 2.

// The leading members have the layout of a program's `SceneCamera`.
struct pl_Frame {
  // Depth is 0 at the near plane and 1 at the far plane. In a shadow pass this is the light's
  // matrix, and the other members still describe the main camera.
  viewProjection: mat4x4f,
  position: vec4f,
  forward: vec3f,
  // 1 for an orthographic camera, else 0.
  parallel: f32,
  // The direction to the sun.
  sunDirection: vec3f,
  time: f32,
  // Radiance divided by pi.
  sunColor: vec3f,
  // `sky` and `ground` are the colors of the hemisphere light.
  sky: vec3f,
  near: f32,
  ground: vec3f,
  far: f32,
  wind: vec3f,
  // The render target's size, in pixels.
  resolution: vec2f,
}

// The leading members match `SceneModel`. Padded to 256 bytes, the uniform offset alignment.
struct pl_Model {
  matrix: mat4x4f,
  // The inverse transpose of `matrix`.
  normalMatrix: mat4x4f,
  tint: vec4f,
  floats: vec4f,
  // The bounding sphere's center and radius, in world space.
  sphere: vec4f,
  // The offset of the material's param block in `pl_rows`.
  row: u32,
  random: f32,
  // The index of the skeleton's first matrix in `pl_joints`.
  firstJoint: u32,
  // -1 if `matrix` has a negative determinant, else 1.
  handedness: f32,
  // Eight 1-based 16-bit local light indices, low half first. 0 terminates the list.
  @size(64) lights: vec4u,
}

@group(0) @binding(0) var<uniform> pl_frame: pl_Frame;
@group(0) @binding(1) var<storage> pl_models: array<pl_Model>;
// For `reads: depth`: a copy of the opaque depth buffer, or a zero-filled texture if there is none.
@group(0) @binding(2) var pl_scene_depth: texture_depth_2d;

// The index in `pl_models` of the entity being drawn.
var<private> pl_model: u32;
// In world space. Only `pixel-position` sets it.
var<private> pl_pixel_position: vec3f;

fn pl_enter(model: u32) {
  pl_model = model;
  pl_row = pl_models[model].row;
  pl_floats = pl_models[model].floats;
}

// Returns the view depth of `worldPos`, in meters.
fn pl_view_depth(worldPos: vec3f) -> f32 {
  return dot(worldPos - pl_frame.position.xyz, pl_frame.forward);
}

// Converts a depth buffer value to view depth, in meters.
fn pl_linear_depth(depth: f32) -> f32 {
  let near = pl_frame.near;
  let far = pl_frame.far;
  return select(near * far / mix(far, near, depth), mix(near, far, depth), pl_frame.parallel > 0);
}

fn pl_view_direction(worldPos: vec3f) -> vec3f {
  return normalize(mix(pl_frame.position.xyz - worldPos, -pl_frame.forward, pl_frame.parallel));
}
