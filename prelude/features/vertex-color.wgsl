// Linked when a shader references `color` or `particleColor`.

fn pl_tinted(color: vec4f) -> vec4f {
  return color * pl_models[pl_model].tint;
}
