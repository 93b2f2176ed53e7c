// G-buffer bindings and accessors, shared by the trace and lighting passes.

@group(0) @binding(50) var albedoTexture: texture_2d<f32>;
@group(0) @binding(51) var normalTexture: texture_2d<f32>;
@group(0) @binding(52) var emissionTexture: texture_2d<f32>;
@group(0) @binding(53) var materialTexture: texture_2d<u32>;
@group(0) @binding(54) var depthTexture: texture_depth_2d;

fn load_gbuffer(pixel: vec2u) -> pl_GBuffer {
  return pl_GBuffer(
    textureLoad(albedoTexture, pixel, 0),
    textureLoad(normalTexture, pixel, 0),
    textureLoad(emissionTexture, pixel, 0),
    textureLoad(materialTexture, pixel, 0).xy,
  );
}

fn get_world_position(pixel: vec2u) -> vec3f {
  let uv = (vec2f(pixel) + 0.5) / pl_frame.resolution;
  return pl_world_position(uv, textureLoad(depthTexture, pixel, 0));
}

fn is_sky(pixel: vec2u) -> bool {
  return textureLoad(depthTexture, pixel, 0) == 1;
}
