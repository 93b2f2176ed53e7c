// The vertex stages that replace a program's standard one, for instanced and skinned meshes.

// `SceneVarying`, and the entity index at the location where a fragment stage that reads `model`
// expects it.
struct pl_ProgramVaryings {
  @builtin(position) position: vec4f,
  @location(0) worldPosition: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) @interpolate(flat) entity: u32,
}

struct pl_ProgramVertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(7) entity: u32,
}

@vertex
fn pl_instanced_program_vertex(
  input: pl_ProgramVertex,
  @location(8) column0: vec4f,
  @location(9) column1: vec4f,
  @location(10) column2: vec4f,
  @location(11) column3: vec4f,
) -> pl_ProgramVaryings {
  return pl_transform_program_vertex(input, mat4x4f(column0, column1, column2, column3));
}

@vertex
fn pl_skinned_program_vertex(
  input: pl_ProgramVertex,
  @location(4) joints: vec4u,
  @location(5) weights: vec4f,
) -> pl_ProgramVaryings {
  pl_model = input.entity;
  return pl_transform_program_vertex(input, pl_skin_matrix(joints, weights));
}

// Applies `localMatrix`, then the entity's matrix.
fn pl_transform_program_vertex(input: pl_ProgramVertex, localMatrix: mat4x4f) -> pl_ProgramVaryings {
  let matrix = pl_models[input.entity].matrix * localMatrix;
  let world = matrix * vec4f(input.position, 1);
  let basis = pl_axes(matrix);
  let normal = pl_cofactors(basis) * input.normal * select(1.0, -1.0, determinant(basis) < 0);
  return pl_ProgramVaryings(
    pl_frame.viewProjection * world,
    world.xyz,
    // A joint with scale 0 produces a zero-length normal.
    normalize(select(input.normal, normal, dot(normal, normal) > 0)),
    input.uv,
    input.entity,
  );
}
