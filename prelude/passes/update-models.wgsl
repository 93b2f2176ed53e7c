// Scatters the changed entities to their records, so that each frame uploads one contiguous list
// regardless of their indices. `pl_Model` in wrapper/frame.wgsl describes the fields.

struct Change {
  matrix: mat4x4f,
  tint: vec4f,
  instanceParams: vec4f,
  sphere: vec4f,
  // The param block offset, the random value's bits, the first joint, and the record index.
  words: vec4u,
}

// Set in the record index if the matrix, combined with the entity's joints, mirrors.
const mirrored_bit = 1u << 30;

struct Changes {
  count: u32,
  list: array<Change>,
}

// The part of a record that a change replaces.
struct Transform {
  matrix: mat4x4f,
  normalMatrix: mat4x4f,
  tint: vec4f,
  instanceParams: vec4f,
  sphere: vec4f,
  words: vec3u,
  handedness: f32,
}

struct Model {
  transform: Transform,
  lights: vec4u,
  moreFloats: mat3x4f,
}

// Set in the record index of a change whose `matrix` starts with the entity's `moreFloats`.
const more_floats_bit = 1u << 29;

@group(0) @binding(0) var<storage> changes: Changes;
@group(0) @binding(1) var<storage, read_write> models: array<Model>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= changes.count {
    return;
  }
  let change = changes.list[id.x];
  if (change.words.w & more_floats_bit) != 0 {
    let floats = change.matrix;
    models[change.words.w ^ more_floats_bit].moreFloats = mat3x4f(floats[0], floats[1], floats[2]);
    return;
  }
  let x = change.matrix[0].xyz;
  let y = change.matrix[1].xyz;
  let z = change.matrix[2].xyz;
  let det = dot(x, cross(y, z));
  // A singular matrix has no inverse, but its cofactor matrix still transforms normals.
  let inverse = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * select(1 / det, 1, det == 0);
  let translation = -change.matrix[3].xyz * inverse;
  models[change.words.w & ~mirrored_bit].transform = Transform(
    change.matrix,
    mat4x4f(
      vec4f(inverse[0], translation.x),
      vec4f(inverse[1], translation.y),
      vec4f(inverse[2], translation.z),
      vec4f(0, 0, 0, 1),
    ),
    change.tint,
    change.instanceParams,
    change.sphere,
    change.words.xyz,
    select(1.0, -1.0, change.words.w >= mirrored_bit),
  );
}
