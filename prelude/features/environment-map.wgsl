// Image-based lighting from a cube map. Its five mip levels are prefiltered for roughness 0 to 1,
// and the last level also serves as the irradiance map.

@group(0) @binding(8) var pl_environment: texture_cube<f32>;
@group(0) @binding(9) var pl_environment_sampler: sampler;

fn pl_irradiance(normal: vec3f) -> vec3f {
  return pl_reflection(normal, 1);
}

fn pl_reflection(direction: vec3f, roughness: f32) -> vec3f {
  let level = saturate(roughness) * 4;
  return textureSampleLevel(pl_environment, pl_environment_sampler, direction, level).rgb;
}
