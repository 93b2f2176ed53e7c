// For a shader whose `instance` params take more than four floats. The other twelve are stored in
// the padding at the end of the model record.

// The members of `pl_Model` in wrapper/frame.wgsl, followed by `moreFloats`.
struct pl_Model {
  matrix: mat4x4f,
  normalMatrix: mat4x4f,
  tint: vec4f,
  floats: vec4f,
  sphere: vec4f,
  row: u32,
  random: f32,
  firstJoint: u32,
  handedness: f32,
  lights: vec4u,
  moreFloats: array<vec4f, 3>,
}

fn pl_more_floats(index: u32) -> vec4f {
  return pl_models[pl_model].moreFloats[index];
}
