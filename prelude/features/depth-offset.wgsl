// Linked when a shader names `depthOffset`. `assembleVariant` adds the result to `pl_Pixel`.

fn pl_fragment_depth() -> f32 {
  let worldPos = pl_rasterized_point.xyz;
  // The limit keeps the clip position finite.
  let offset = pl_view_direction(worldPos) * clamp(pl_depth_offset, -1e9, 1e9);
  let clip = pl_frame.viewProjection * vec4f(worldPos, 1);
  let moved = clip + pl_frame.viewProjection * vec4f(offset, 0);
  // Adding the difference makes an offset of 0 return exactly the rasterized depth.
  let depth = pl_rasterized_point.w + (moved.z / moved.w - clip.z / clip.w);
  return select(0, saturate(depth), moved.w > 0);
}
