// `blend: opaque` at a ray hit.

fn pl_hit_opacity(opacity: f32) -> f32 {
  return 1;
}
