// For variants that have no copy of the opaque scene: ray hits, bakes and shadow maps.

fn pl_depth_behind(in: SurfaceInput) -> f32 {
  return 1000;
}

fn pl_screen_color(uv: vec2f) -> vec4f {
  return vec4f(0.5);
}

fn pl_screen_depth(uv: vec2f) -> f32 {
  return pl_frame.far;
}
