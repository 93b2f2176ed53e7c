// `scene_color()` in a surface. The host capability `sceneColor` binds a copy of the opaque scene.
// Requires `pixel-position`.

// The copy includes the fog in front of this surface, and the wrapper applies that fog to the
// surface's color. Removing it here keeps it from being applied twice.
fn pl_screen_color(uv: vec2f) -> vec4f {
  let stored = textureSampleLevel(pl_picture, pl_picture_sampler, uv, 0);
  let fog = pl_fog(pl_pixel_position);
  return pl_guard_color(vec4f((stored.rgb - fog.rgb * fog.a) / max(1 - fog.a, 1e-3), stored.a));
}
