// `reads: depth`.

fn pl_depth_behind(in: SurfaceInput) -> f32 {
  let texel = vec2u(in.screenUv * vec2f(textureDimensions(pl_scene_depth)));
  let depth = textureLoad(pl_scene_depth, texel, 0);
  let depthDifference = pl_linear_depth(depth) - pl_view_depth(in.worldPos);
  return select(
    1000,
    max(depthDifference, 0) / -dot(in.viewDir, pl_frame.forward),
    depth > 0 && depth < 1,
  );
}
