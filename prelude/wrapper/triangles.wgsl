// Vertex pulling and interpolation, for variants without a rasterizer: they load a triangle from
// storage buffers, transform its vertices, and interpolate the attributes.

// Has the layout of the first vertex buffer of `staticMesh`.
@group(0) @binding(30) var<storage> pl_vertices: array<u32>;
// Three indices per triangle, relative to the start of `pl_vertices`.
@group(0) @binding(31) var<storage> pl_indices: array<u32>;

// A ray-triangle intersection.
struct pl_Hit {
  // The normalized ray direction.
  direction: vec3f,
  // The ray cone's width at the intersection, in meters.
  width: f32,
  // The barycentric weights of the triangle's second and third vertices.
  weights: vec2f,
  // The entity's index in `pl_models`.
  model: u32,
  // The triangle's vertex indices start at `3 * triangle` in `pl_indices`.
  triangle: u32,
}

const pl_vertex_words = 13u;

// The change in world position between adjacent samples, along two axes.
var<private> pl_steps: mat2x3f;
// The width of one sample in UV space.
var<private> pl_uv_step: f32;

fn pl_vertex_floats(word: u32) -> vec4f {
  let words = vec4u(
    pl_vertices[word],
    pl_vertices[word + 1],
    pl_vertices[word + 2],
    pl_vertices[word + 3],
  );
  return bitcast<vec4f>(words);
}

// Returns vertex `index` of the entity that `pl_enter` selected, transformed and displaced.
fn pl_place_vertex(index: u32) -> pl_Varyings {
  let start = index * pl_vertex_words;
  let model = pl_models[pl_model];
  let basis = pl_axes(model.matrix);
  var out: pl_Varyings;
  out.model = pl_model;
  out.objectPos = pl_vertex_floats(start).xyz;
  out.normal = normalize(pl_cofactors(basis) * pl_vertex_floats(start + 3).xyz) * model.handedness;
  out.tangent = pl_place_tangent(pl_vertex_floats(start + 6), basis, model.handedness);
  out.uv = pl_vertex_floats(start + 8).zw;
  out.color = pl_tinted(unpack4x8unorm(pl_vertices[start + 12]));
  out.worldPos = basis * out.objectPos + model.matrix[3].xyz;
  out.worldPos = pl_displace(out);
  return out;
}

// Each matrix has one column per vertex, so multiplying by barycentric weights interpolates it.
struct pl_Triangle {
  worldPos: mat3x3f,
  objectPos: mat3x3f,
  normal: mat3x3f,
  tangent: mat3x4f,
  uv: mat3x2f,
  color: mat3x4f,
}

fn pl_place_triangle(triangle: u32) -> pl_Triangle {
  var out: pl_Triangle;
  for (var corner = 0u; corner < 3; corner++) {
    let varyings = pl_place_vertex(pl_indices[triangle * 3 + corner]);
    out.worldPos[corner] = varyings.worldPos;
    out.objectPos[corner] = varyings.objectPos;
    out.normal[corner] = varyings.normal;
    out.tangent[corner] = varyings.tangent;
    out.uv[corner] = varyings.uv;
    out.color[corner] = varyings.color;
  }
  return out;
}

// Multiplying per-vertex columns by this matrix gives the edges from vertex 0 to vertices 1 and 2.
fn pl_edges() -> mat2x3f {
  return mat2x3f(-1, 1, 0, -1, 0, 1);
}

// Returns the front face's normal, whose length is twice the triangle's area.
fn pl_face(triangle: pl_Triangle) -> vec3f {
  let edges = triangle.worldPos * pl_edges();
  return cross(edges[0], edges[1]) * pl_models[pl_model].handedness;
}

// The result's `position` holds `weights` in `xyz`.
fn pl_interpolate(triangle: pl_Triangle, weights: vec3f) -> pl_Varyings {
  let normal = triangle.normal * weights;
  let vertexTangent = triangle.tangent * weights;
  return pl_Varyings(
    weights.xyzz,
    triangle.worldPos * weights,
    triangle.objectPos * weights,
    normal,
    select(pl_triangle_tangent(triangle, normal), vertexTangent, vertexTangent.w != 0),
    triangle.uv * weights,
    triangle.color * weights,
    pl_model,
  );
}

// Returns the unnormalized direction of increasing U, for a mesh without tangents.
fn pl_triangle_tangent(triangle: pl_Triangle, normal: vec3f) -> vec4f {
  let edges = triangle.worldPos * pl_edges();
  let uvEdges = triangle.uv * pl_edges();
  let tangent = edges * vec2f(uvEdges[1].y, -uvEdges[0].y);
  return vec4f(tangent, sign(dot(normal, cross(edges[1], edges[0])))) * sign(determinant(uvEdges));
}
