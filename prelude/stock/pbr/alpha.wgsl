// Shared by the `MASK` and `BLEND` alpha modes.

//! param opacity: f32 = 1 [0, 1] // Multiplied by the alpha of `baseColorTexture` and of the vertex color.

fn get_opacity() -> f32 {
  return params.opacity;
}
