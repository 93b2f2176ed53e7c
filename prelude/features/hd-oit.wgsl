// `blend: blend` with weighted blended order-independent transparency (McGuire and Bavoil). It
// overrides no entry point, so it applies to both meshes and sprites. Requires `pixel-position`.

struct pl_Pixel {
  // Premultiplied and weighted. The target uses additive blending.
  @location(0) weighted: vec4f,
  // The revealage target is multiplied by `1 - opacity`.
  @location(1) opacity: f32,
}

// The weight decreases with depth. It is at most 1, so the product cannot overflow a half float.
fn pl_pixel(color: vec4f, opacity: f32) -> pl_Pixel {
  let depth = pl_view_depth(pl_pixel_position);
  return pl_Pixel(color * max(16 / (16 + depth * depth), 0.004), color.a);
}
