// `tonemap: off` on an opaque or masked surface. A blended surface uses its blend state instead.

fn pl_tonemapped() -> f32 {
  return 0;
}
