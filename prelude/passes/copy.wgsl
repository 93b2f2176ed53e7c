// Copies an image to a target of the same size, which does not need `COPY_DST` usage.

@group(0) @binding(0) var image: texture_2d<f32>;

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return textureLoad(image, vec2u(pixel.xy), 0);
}
