// Cascaded shadow maps for the sun, with up to four cascades.

struct pl_Cascades {
  // Transforms from world space to each cascade's clip space.
  matrices: array<mat4x4f, 4>,
  // Each cascade's far view depth, in meters. Unused entries repeat the last value.
  ends: vec4f,
  // Each cascade's texel width, in meters.
  texels: vec4f,
}

@group(0) @binding(4) var<uniform> pl_cascades: pl_Cascades;
@group(0) @binding(5) var pl_shadow_map: texture_depth_2d_array;
@group(0) @binding(6) var pl_shadow_sampler: sampler_comparison;

fn pl_sun_shadow(worldPos: vec3f, normal: vec3f) -> f32 {
  let maxDistance = pl_cascades.ends.w;
  let depth = min(pl_view_depth(worldPos), maxDistance);
  let cascade = u32(dot(vec4f(pl_cascades.ends < vec4f(depth)), vec4f(1)));
  // Normal offset bias: one filter width on the side that faces the sun, to prevent shadow acne.
  let bias = normal * sign(dot(normal, pl_frame.sunDirection)) * 2 + pl_frame.sunDirection * 0.5;
  let clip = pl_cascades.matrices[cascade]
    * vec4f(worldPos + bias * pl_cascades.texels[cascade], 1);
  let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
  let halfTexel = 0.5 / f32(textureDimensions(pl_shadow_map).x);
  // Four bilinear taps form a tent filter three texels wide.
  var visibility = 0.0;
  for (var tap = 0u; tap < 4; tap++) {
    let tapUv = uv + (vec2f(vec2u(tap & 1, tap >> 1)) * 2 - 1) * halfTexel;
    visibility += textureSampleCompareLevel(
      pl_shadow_map,
      pl_shadow_sampler,
      tapUv,
      cascade,
      clip.z,
    );
  }
  return mix(visibility / 4, 1, saturate(depth / maxDistance * 10 - 9));
}
