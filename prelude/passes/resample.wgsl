// Draws one texture layer over the whole target. Between consecutive mip levels this is a 2x2 box
// filter. When resizing a mipmapped image, it samples the mip levels that match the scale.

@group(0) @binding(0) var image: texture_2d_array<f32>;
@group(0) @binding(1) var trilinear: sampler;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  // Compatibility mode supports only `either` sampling for flat varyings.
  @location(1) @interpolate(flat, either) layer: u32,
}

// A full-screen triangle.
@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) layer: u32) -> Varyings {
  let uv = vec2f(f32(index & 1), f32(index >> 1)) * 2;
  return Varyings(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv, layer);
}

@fragment
fn fragment_main(varyings: Varyings) -> @location(0) vec4f {
  return textureSample(image, trilinear, varyings.uv, varyings.layer);
}
