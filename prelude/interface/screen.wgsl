// The public interface of screen effects.

/// The input of `screen()` for one pixel, in a `kind: post` file.
struct ScreenInput {
  /// Screen coordinates in [0, 1], with the origin at the top left.
  uv: vec2f,
  /// In pixels from the top left. The first pixel's center is (0.5, 0.5).
  pixel: vec2f,
  /// Linear HDR before tonemapping, and sRGB in [0, 1] after it.
  color: vec3f,
  /// View depth in meters. Equals the far plane where no opaque surface was drawn.
  depth: f32,
  /// The frame time in seconds, wrapped at 4096.
  time: f32,
  /// The size of the color target, in pixels.
  resolution: vec2f,
}

/// The scene's color at `uv`, filtered and clamped to the screen. In an effect, this is `in.color`. A
/// blended surface with `//! reads: color` gets the opaque scene, without the fog in front of itself.
fn scene_color(uv: vec2f) -> vec3f {
  return pl_screen_color(uv).rgb;
}

/// What this effect returned at `uv` in the view's previous frame, filtered and clamped to the screen.
/// Black in its first frame, and after a resize.
fn previous_color(uv: vec2f) -> vec3f {
  return pl_from_picture(textureSampleLevel(pl_previous_picture, pl_picture_sampler, uv, 0).rgb);
}

/// The opaque scene's view depth in meters, at the pixel nearest `uv` and clamped to the screen. In an
/// effect, this is `in.depth`. A surface must be blended and have `//! reads: depth`.
fn scene_depth(uv: vec2f) -> f32 {
  return pl_screen_depth(uv);
}

/// The opaque scene's world-space unit normal at the pixel nearest `uv`. It is reconstructed from five
/// `scene_depth` reads, so it is the triangle's normal, without smoothing or normal maps.
fn scene_normal(uv: vec2f) -> vec3f {
  // A border pixel lacks a neighbor, so it takes the normal of the next pixel inward.
  let pixel = min(max(floor(uv * pl_frame.resolution), vec2f(1)), pl_frame.resolution - 2) + 0.5;
  let depth = scene_depth(pixel / pl_frame.resolution);
  let center = pl_scene_view_position(pixel, depth);
  let right = pl_scene_tangent(pixel, vec2f(1, 0), center);
  let up = pl_scene_tangent(pixel, vec2f(0, -1), center);
  let normal = pl_guard_direction(cross(right, up), vec3f(0, 0, 1));
  return (pl_get_camera_inverseView() * vec4f(normal, 0)).xyz;
}

// Returns the change in view-space position per `offset` pixels. Of the two neighbors, it uses the one
// that is nearer in depth, because the other may be across a silhouette.
fn pl_scene_tangent(pixel: vec2f, offset: vec2f, center: vec3f) -> vec3f {
  let nextDepth = scene_depth((pixel + offset) / pl_frame.resolution);
  let previousDepth = scene_depth((pixel - offset) / pl_frame.resolution);
  let usesNext = abs(nextDepth + center.z) < abs(previousDepth + center.z);
  let side = select(-1.0, 1.0, usesNext);
  let depth = select(previousDepth, nextDepth, usesNext);
  return (pl_scene_view_position(pixel + offset * side, depth) - center) * side;
}

fn pl_scene_view_position(pixel: vec2f, depth: f32) -> vec3f {
  let clip = vec4f(pixel / pl_frame.resolution * vec2f(2, -2) + vec2f(-1, 1), 0, 1);
  let ray = pl_get_camera_inverseProjection() * clip;
  return vec3f(ray.xy * select(depth / -ray.z, 1, pl_frame.parallel > 0), -depth);
}
