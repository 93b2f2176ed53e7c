// Draws the dye to a canvas of its size. `luminance` and `linear_to_srgb` are the prelude's.

const BACKGROUND = vec3f(0.002, 0.003, 0.008);
const EXPOSURE = 2.2;

@group(0) @binding(0) var dye: texture_2d<f32>;

@vertex
fn coverCanvas(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn shadeDye(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let texel = vec2i(position.xy);
  let color = textureLoad(dye, texel, 0).rgb;
  // Lights the dye from the top left, as if its brightness were a height.
  let neighbor = textureLoad(dye, max(texel - 1, vec2i(0)), 0).rgb;
  let slope = (luminance(color) - luminance(neighbor)) * f32(textureDimensions(dye).y);
  let lit = color * (1 + clamp(0.04 * slope, -0.5, 0.8));
  // Squaring darkens thin dye, which would otherwise fill the canvas with haze.
  return vec4f(linear_to_srgb(BACKGROUND + 1 - exp(-EXPOSURE * lit * lit)), 1);
}
