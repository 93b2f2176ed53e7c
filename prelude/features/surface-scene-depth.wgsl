// `scene_depth()` in a surface.

fn pl_screen_depth(uv: vec2f) -> f32 {
  let depth = textureLoad(pl_scene_depth, pl_texel_at(uv, textureDimensions(pl_scene_depth)), 0);
  return select(pl_frame.far, pl_linear_depth(depth), depth > 0 && depth < 1);
}
