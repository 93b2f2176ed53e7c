// `alphaPrepass`. The prepass and the color draw share this module, and so their bindings.

override pl_is_prepass: bool = false;

fn pl_pixel(color: vec4f, opacity: f32) -> pl_Pixel {
  if pl_is_prepass && opacity < pl_row_head(0).x {
    discard;
  }
  return pl_Pixel(color);
}
