// The extended vertex stage, for the variants that load triangles from storage buffers.

// The results of `vertex()` for the last three vertices, oldest first.
var<private> pl_corner_outputs: array<VertexOutput, 3>;
// Their UVs before `vertex()`. These variants have no second UV set.
var<private> pl_corner_uvs: mat3x2f;

fn pl_place_vertex(index: u32) -> pl_Varyings {
  let start = index * pl_vertex_words;
  pl_vertex_index = index;
  pl_vertex_uv1 = pl_vertex_floats(start + 8).zw;
  let out = pl_transform_vertex(pl_Vertex(
    pl_vertex_floats(start).xyz,
    pl_vertex_floats(start + 3).xyz,
    pl_vertex_floats(start + 6),
    pl_vertex_uv1,
    unpack4x8unorm(pl_vertices[start + 12]),
    pl_model,
  ));
  pl_corner_outputs = array(pl_corner_outputs[1], pl_corner_outputs[2], pl_vertex_output);
  pl_corner_uvs = mat3x2f(pl_corner_uvs[1], pl_corner_uvs[2], pl_vertex_uv1);
  return out;
}

// `pl_interpolate` returns the barycentric weights in `position`.
fn pl_read_varyings(varyings: pl_Varyings) -> VertexOutput {
  return pl_mix_varyings(pl_corner_outputs, varyings.position.xyz);
}

fn pl_read_uv1(varyings: pl_Varyings) -> vec2f {
  return pl_corner_uvs * varyings.position.xyz;
}
