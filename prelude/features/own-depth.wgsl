// Linked when a screen effect references `in.depth`.

fn pl_own_depth(uv: vec2f) -> f32 {
  return pl_screen_depth(uv);
}
