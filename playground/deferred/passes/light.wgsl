// Deferred lighting. Pixels without geometry get the sky color.

@group(0) @binding(60) var reflections: texture_2d<f32>;

@fragment
fn main(in: pl_Corner) -> @location(0) vec4f {
  let pixel = vec2u(in.position.xy);
  let worldPos = get_world_position(pixel);
  if is_sky(pixel) {
    let direction = worldPos - pl_frame.position.xyz;
    return vec4f(pl_reflection(vec3f(direction.x, max(direction.y, 0), direction.z), 0), 1);
  }
  traced = textureLoad(reflections, pixel, 0);
  return pl_light_gbuffer(load_gbuffer(pixel), worldPos);
}
