// A full-screen triangle at the far plane: the vertex stage of every screen pass.

struct pl_Corner {
  @builtin(position) position: vec4f,
  // The origin is the top left.
  @location(0) uv: vec2f,
}

@vertex
fn pl_corner(@builtin(vertex_index) index: u32) -> pl_Corner {
  let uv = vec2f(vec2u(index & 2, (index & 1) * 2));
  return pl_Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 1, 1), uv);
}
