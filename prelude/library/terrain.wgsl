// The stock terrain's functions, for shaders that implement a custom terrain or must match it.

/// The slope angle for `normal`, in degrees: 0 if horizontal, and 90 if vertical.
fn terrain_slope(normal: vec3f) -> f32 {
  return degrees(acos(clamp(normal.y, -1, 1)));
}

/// 1 where `x`, such as a slope or a height, is in [`range.x`, `range.y`], falling smoothly to 0
/// over a distance of `fade` outside it.
fn terrain_rule_weight(x: f32, range: vec2f, fade: f32) -> f32 {
  let distanceOutside = max(range.x - x, x - range.y);
  return 1 - smoothstep(0, 1, distanceOutside / max(fade, 1e-6));
}

/// Biases a layer's `weight` so that the greater `height` (0 to 1) dominates where layers overlap.
/// `strength` 0 has no effect, and 1 gives a sharp edge. Divide by the sum over all layers.
fn terrain_height_weight(weight: f32, height: f32, strength: f32) -> f32 {
  let biasedWeight = weight * exp2(6 * strength * (height - 1));
  return select(0, pow(biasedWeight, 1 + 5 * strength), weight > 0);
}

/// Low-frequency noise in [-1, 1], with features about `size` meters wide, to hide texture tiling.
fn terrain_macro(position: vec2f, size: f32) -> f32 {
  return fbm2(position / size, 3) * 2 - 1;
}

/// 0 within `range.x` meters of the camera, rising smoothly to 1 at `range.y`.
fn terrain_distance_blend(in: SurfaceInput, range: vec2f) -> f32 {
  return 1
    - terrain_rule_weight(pl_camera_distance(in.worldPos), vec2f(0, range.x), range.y - range.x);
}

/// Remaps `uv` for a map of `size` texels whose border texels lie on a terrain cell's edges, so
/// that adjacent cells that share those texels have no seam.
fn terrain_map_uv(uv: vec2f, size: vec2u) -> vec2f {
  return (saturate(uv) * vec2f(size - 1) + 0.5) / vec2f(size);
}

fn pl_camera_distance(worldPos: vec3f) -> f32 {
  return distance(worldPos, pl_frame.position.xyz);
}
