// Evaluates a screen effect for one pixel. A host with its own color target overrides
// `pl_screen_color` and `pl_screen_depth`, and calls `pl_screen_pixel`.

@group(0) @binding(20) var pl_picture: texture_2d<f32>;
// Bilinear, and clamped to the edge.
@group(0) @binding(21) var pl_picture_sampler: sampler;
@group(0) @binding(22) var pl_picture_depth: texture_depth_2d;
// The host capability `previousColor`.
@group(0) @binding(23) var pl_previous_picture: texture_2d<f32>;

// The target's alpha is the tonemap weight, so the effect preserves it.
fn pl_screen_pixel(uv: vec2f, pixel: vec2f) -> vec4f {
  let source = pl_screen_color(uv);
  let in = ScreenInput(uv, pixel, source.rgb, pl_own_depth(uv), pl_frame.time, pl_screen_size());
  let result = pl_guard_color(vec4f(screen(in).rgb, source.a));
  return vec4f(pl_to_picture(result.rgb), result.a);
}

fn pl_screen_color(uv: vec2f) -> vec4f {
  // Additive blending can exceed the maximum half float.
  let stored = min(textureSampleLevel(pl_picture, pl_picture_sampler, uv, 0), vec4f(65504));
  return vec4f(pl_from_picture(stored.rgb), stored.a);
}

// Converts a stored color to the effect's color space. `pl_to_picture` is the inverse.
fn pl_from_picture(stored: vec3f) -> vec3f {
  return stored;
}

fn pl_to_picture(color: vec3f) -> vec3f {
  return color;
}

// Returns the view depth at `uv`, in meters.
fn pl_screen_depth(uv: vec2f) -> f32 {
  let texel = pl_texel_at(uv, textureDimensions(pl_picture_depth));
  let depth = textureLoad(pl_picture_depth, texel, 0);
  // The conversion rounds, and an effect finds the background by comparing with `camera.far`.
  return select(pl_frame.far, pl_linear_depth(depth), depth < 1);
}

fn pl_texel_at(uv: vec2f, size: vec2u) -> vec2u {
  return min(vec2u(uv * vec2f(size)), size - 1);
}

fn pl_own_depth(uv: vec2f) -> f32 {
  return 0;
}

fn pl_screen_size() -> vec2f {
  return pl_frame.resolution;
}
