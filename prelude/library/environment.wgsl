// Environment lighting and scene depth queries, which the renderer's features implement.

/// The ambient irradiance for `normal`. Multiply it by a base color for diffuse lighting.
fn ambient_irradiance(normal: vec3f) -> vec3f {
  return pl_irradiance(normal);
}

/// The environment's radiance in `direction`, prefiltered for `roughness`.
fn env_specular(direction: vec3f, roughness: f32) -> vec3f {
  return pl_reflection(direction, roughness);
}

/// The sun's visibility at the world-space `position`: 0 in shadow, and 1 outside it or without shadow
/// maps. `normal` is the surface's unit normal there, or zero for a point in the air.
fn sun_shadow(position: vec3f, normal: vec3f) -> f32 {
  return pl_sun_shadow(position, normal);
}

/// In `light()`, the distance and cone attenuation that the light's `color` includes. It is 0 out of
/// range, and can exceed 1 within a meter. It is 1 for the sun, and outside `light()`.
fn light_attenuation() -> f32 {
  return pl_attenuation;
}

/// The distance in meters along the view ray from this pixel to the opaque scene behind it, or 1000
/// if there is none. Requires `//! reads: depth`.
fn scene_depth_behind(in: SurfaceInput) -> f32 {
  return pl_depth_behind(in);
}
