// For screen effects on an sRGB target, which the GPU decodes and encodes automatically. These
// conversions give the effect the same display color values as on a non-sRGB target.

fn pl_from_picture(stored: vec3f) -> vec3f {
  return linear_to_srgb(stored);
}

fn pl_to_picture(color: vec3f) -> vec3f {
  return srgb_to_linear(color);
}
