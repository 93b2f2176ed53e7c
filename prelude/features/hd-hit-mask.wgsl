// `blend: mask` at a ray hit. The param block starts with `alphaCutoff`.

fn pl_hit_opacity(opacity: f32) -> f32 {
  return step(pl_row_head(0).x, opacity);
}
