// The sanitized values of the optional members of `SurfaceOutput`. `pl_guard_surface` stores those
// that a shader names: see `compiler/surface/optional-members.ts`.

// In the order of `pl_lobes`. A negative component means that the material's value applies.
var<private> pl_surface_lobes: vec3f = vec3f(-1);
var<private> pl_transmission_color: vec3f;
var<private> pl_custom: vec4f;
// In meters toward the camera.
var<private> pl_depth_offset: f32;
// The pixel's world position in `xyz`, and its rasterized depth in `w`.
var<private> pl_rasterized_point: vec4f;

fn pl_guard_factor(factor: f32) -> f32 {
  return pl_guard_color(vec4f(factor)).a;
}

// Returns `direction` normalized, or `fallback` if it has no finite length above 0.
fn pl_guard_direction(direction: vec3f, fallback: vec3f) -> vec3f {
  let finite = pl_finite(direction.xyzz).xyz;
  return select(fallback, normalize(pl_guard_normal(finite)), pl_largest(abs(finite)) > 1e-30);
}
