// Composites the transparent layers over the opaque image, then applies tone mapping.

@group(0) @binding(50) var opaque: texture_2d<f32>;
@group(0) @binding(51) var accumulation: texture_2d<f32>;
@group(0) @binding(52) var revealage: texture_2d<f32>;

@fragment
fn main(in: pl_Corner) -> @location(0) vec4f {
  let pixel = vec2u(in.position.xy);
  let accumulated = textureLoad(accumulation, pixel, 0);
  let layers = pl_resolve_oit(accumulated, textureLoad(revealage, pixel, 0).r);
  let color = layers.rgb + textureLoad(opaque, pixel, 0).rgb * (1 - layers.a);
  return vec4f(tanh(min(color, vec3f(8))), 1);
}
