// The vertex stage. Without features it does not read group 1, so it can cast any family's shadow.

struct pl_Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  // All zero on a mesh without tangents.
  @location(2) tangent: vec4f,
  @location(3) uv: vec2f,
  @location(6) color: vec4f,
  // Per instance: the entity's index in `pl_models`.
  @location(7) model: u32,
}

struct pl_Varyings {
  @builtin(position) position: vec4f,
  @location(0) worldPos: vec3f,
  @location(1) objectPos: vec3f,
  @location(2) normal: vec3f,
  @location(3) tangent: vec4f,
  @location(4) uv: vec2f,
  @location(5) color: vec4f,
  @location(6) @interpolate(flat) model: u32,
}

@vertex
fn pl_vertex(input: pl_Vertex) -> pl_Varyings {
  pl_enter(input.model);
  let skinned = pl_pose(input);
  let matrix = pl_models[pl_model].matrix;
  let handedness = pl_models[pl_model].handedness;
  let basis = pl_axes(matrix);
  var out = pl_Varyings(
    vec4f(),
    basis * skinned.position + matrix[3].xyz,
    input.position,
    normalize(pl_cofactors(basis) * skinned.normal) * handedness,
    pl_place_tangent(skinned.tangent, basis, handedness),
    input.uv,
    pl_tinted(input.color),
    pl_model,
  );
  out.worldPos = pl_displace(out);
  out.position = pl_frame.viewProjection * vec4f(out.worldPos, 1);
  return out;
}

fn pl_axes(matrix: mat4x4f) -> mat3x3f {
  return mat3x3f(matrix[0].xyz, matrix[1].xyz, matrix[2].xyz);
}

// The cofactor matrix transforms normals under nonuniform scale, and is cheaper than loading
// `normalMatrix`.
fn pl_cofactors(basis: mat3x3f) -> mat3x3f {
  return mat3x3f(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
}

// Returns the object-space vertex after skinning.
fn pl_pose(input: pl_Vertex) -> pl_Vertex {
  return input;
}

fn pl_place_tangent(tangent: vec4f, basis: mat3x3f, handedness: f32) -> vec4f {
  return vec4f();
}

// Returns the vertex color multiplied by the entity's tint.
fn pl_tinted(color: vec4f) -> vec4f {
  return vec4f();
}

// Returns the world position, displaced by `vertex()`.
fn pl_displace(varyings: pl_Varyings) -> vec3f {
  return varyings.worldPos;
}
