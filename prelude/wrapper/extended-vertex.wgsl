// The vertex stage of a shader that has a billboard, a `VertexOutput`, or optional inputs. The
// compiler generates its entry point, which sets the variables below and calls `pl_project_vertex`.

var<private> pl_vertex_index: u32;
var<private> pl_vertex_uv1: vec2f;
// In world space, before displacement. All zero on a mesh without tangents.
var<private> pl_vertex_tangent: vec4f;
// The last result of a `vertex()` that returns `VertexOutput`, with its varyings.
var<private> pl_vertex_output: VertexOutput;

fn pl_project_vertex(input: pl_Vertex) -> pl_Varyings {
  pl_enter(input.model);
  var out = pl_transform_vertex(input);
  out.position = pl_offset_clip(pl_frame.viewProjection * vec4f(out.worldPos, 1));
  return out;
}

// Returns the vertex in world space, displaced. The result's `position` is zero.
fn pl_transform_vertex(input: pl_Vertex) -> pl_Varyings {
  let skinned = pl_pose(input);
  let matrix = pl_models[pl_model].matrix;
  let handedness = pl_models[pl_model].handedness;
  let basis = pl_orient(pl_axes(matrix));
  var out: pl_Varyings;
  out.worldPos = basis * skinned.position + matrix[3].xyz;
  out.objectPos = input.position;
  out.normal = normalize(pl_cofactors(basis) * skinned.normal) * handedness;
  out.tangent = pl_place_tangent(skinned.tangent, basis, handedness);
  out.uv = input.uv;
  out.color = pl_tinted(input.color);
  out.model = pl_model;
  pl_vertex_tangent = out.tangent;
  out.worldPos = pl_displace(out);
  return pl_apply_vertex_output(out);
}

// Returns the object-to-world basis that replaces the entity's. The determinant keeps its sign.
fn pl_orient(basis: mat3x3f) -> mat3x3f {
  return basis;
}

// Applies the `normal`, `uv` and `color` of `pl_vertex_output`.
fn pl_apply_vertex_output(varyings: pl_Varyings) -> pl_Varyings {
  return varyings;
}

fn pl_offset_clip(position: vec4f) -> vec4f {
  return position;
}

// Returns `in` with its optional members set. The compiler adds one assignment per named member.
fn pl_vertex_input(in: VertexInput) -> VertexInput {
  return in;
}

// Returns a unit tangent that is orthogonal to `normal`, also on a mesh without tangents.
fn pl_orthonormal_tangent(normal: vec3f) -> vec4f {
  let projected = pl_vertex_tangent.xyz - normal * dot(normal, pl_vertex_tangent.xyz);
  let fallback = cross(select(vec3f(0, 1, 0), vec3f(0, 0, -1), abs(normal.y) > 0.999), normal);
  return vec4f(
    pl_guard_direction(projected, normalize(fallback)),
    select(1.0, -1.0, pl_vertex_tangent.w < 0),
  );
}

// Returns the user's varyings at a pixel, as members of the result. A variant that has no vertex
// stage to interpolate from, such as a bake, evaluates `vertex()` at the pixel.
fn pl_read_varyings(varyings: pl_Varyings) -> VertexOutput {
  pl_vertex_uv1 = varyings.uv;
  pl_vertex_tangent = varyings.tangent;
  _ = pl_displace(varyings);
  return pl_vertex_output;
}

// Interpolates the user's varyings over a triangle. The compiler generates the body.
fn pl_mix_varyings(corners: array<VertexOutput, 3>, weights: vec3f) -> VertexOutput {
  return corners[0];
}

fn pl_read_uv1(varyings: pl_Varyings) -> vec2f {
  return varyings.uv;
}

// Returns `rotation` with the scale of `basis`. A mirrored `basis` flips Y if that axis points down,
// and otherwise X, so that a rotation about Y never changes which way a billboard is mirrored.
fn pl_scale_like(rotation: mat3x3f, basis: mat3x3f) -> mat3x3f {
  let flip = select(vec3f(-1, 1, 1), vec3f(1, -1, 1), basis[1].y < 0);
  let signs = select(vec3f(1), flip, determinant(basis) < 0);
  let scale = vec3f(length(basis[0]), length(basis[1]), length(basis[2])) * signs;
  return mat3x3f(rotation[0] * scale.x, rotation[1] * scale.y, rotation[2] * scale.z);
}
