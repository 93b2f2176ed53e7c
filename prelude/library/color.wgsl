/// The relative luminance of a linear color, with Rec. 709 weights.
fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

/// Decodes an sRGB color to linear.
fn srgb_to_linear(color: vec3f) -> vec3f {
  let curve = pow((color + 0.055) / 1.055, vec3f(2.4));
  return select(curve, color / 12.92, color <= vec3f(0.04045));
}

/// Encodes a linear color as sRGB.
fn linear_to_srgb(color: vec3f) -> vec3f {
  let curve = 1.055 * pow(color, vec3f(1 / 2.4)) - 0.055;
  return select(curve, color * 12.92, color <= vec3f(0.0031308));
}
