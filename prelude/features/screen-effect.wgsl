// Screen effect entry points: a full-screen triangle. The instance index is the param block offset.

struct pl_ScreenVaryings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) row: u32,
}

@vertex
fn pl_vertex(
  @builtin(vertex_index) index: u32,
  @builtin(instance_index) row: u32,
) -> pl_ScreenVaryings {
  return pl_ScreenVaryings(vec4f(vec2f(vec2u(index & 2, (index & 1) * 2)) * 2 - 1, 0, 1), row);
}

@fragment
fn pl_fragment(varyings: pl_ScreenVaryings) -> @location(0) vec4f {
  pl_row = varyings.row;
  return pl_screen_pixel(varyings.position.xy / pl_screen_size(), varyings.position.xy);
}

// After tonemapping the image has the display's size, which differs from `pl_frame.resolution`
// when a render scale is set.
fn pl_screen_size() -> vec2f {
  return vec2f(textureDimensions(pl_picture));
}
