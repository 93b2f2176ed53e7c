// Sun shadow from one map. `sunViewProjection` is the first member of the sun frame uniforms.

@group(0) @binding(40) var<uniform> sunViewProjection: mat4x4f;
@group(0) @binding(41) var shadowMap: texture_depth_2d;
@group(0) @binding(42) var shadowSampler: sampler_comparison;

fn pl_sun_shadow(worldPos: vec3f, normal: vec3f) -> f32 {
  // The normal offset prevents self-shadowing.
  let clip = sunViewProjection * vec4f(worldPos + normal * 0.05, 1);
  let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
  let lit = textureSampleCompareLevel(shadowMap, shadowSampler, uv, clip.z - 0.0005);
  return select(1, lit, all(abs(clip.xyz) < vec3f(1)));
}
