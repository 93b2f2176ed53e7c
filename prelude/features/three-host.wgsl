// A surface hosted by three.js, which defines the entry points, bindings and lights. Its generated
// code calls the `pl_three_` functions and reads `pl_point`.

var<private> pl_frame: pl_Frame;
var<private> pl_models: array<pl_Model, 1>;
var<private> pl_point: ShadePoint;

// Each stage calls this first. `camera` is the camera's world matrix.
fn pl_three_enter(
  camera: mat4x4f,
  isOrthographic: f32,
  windAndTime: vec4f,
  instanceParams: vec4f,
  random: f32,
) {
  pl_frame.position = camera[3];
  pl_frame.forward = -normalize(camera[2].xyz);
  pl_frame.parallel = isOrthographic;
  pl_frame.wind = windAndTime.xyz;
  pl_frame.time = windAndTime.w;
  // With a resolution of 1, a screen position equals its screen UV.
  pl_frame.resolution = vec2f(1);
  pl_floats = instanceParams;
  pl_models[pl_model].random = random;
}

var<private> pl_three_floats: array<vec4f, 3>;

// Sets the `instance` params that `pl_more_floats(index)` returns.
fn pl_three_set_floats(index: u32, floats: vec4f) {
  pl_three_floats[index] = floats;
}

fn pl_more_floats(index: u32) -> vec4f {
  return pl_three_floats[index];
}

// Returns the world-space displacement from `vertex()`.
fn pl_three_offset(varyings: pl_Varyings, matrix: mat4x4f) -> vec3f {
  pl_models[pl_model].matrix = matrix;
  return pl_displace(varyings) - varyings.worldPos;
}

// Calls `surface()` and returns its opacity. An unlit surface's color is stored as the emission.
// `sceneViewZ` is the view-space Z of the opaque scene at this pixel, or 0 if there is none.
fn pl_three_surface(varyings: pl_Varyings, isFront: bool, sceneViewZ: f32) -> f32 {
  pl_frame.far = -sceneViewZ;
  let in = pl_surface_input(varyings, isFront);
  let out = pl_guard_surface(surface(in));
  pl_point = pl_shade_point(in, out);
  pl_point.emission = pl_shade(in, out);
  return out.opacity;
}

// `pl_three_surface` stores this pixel's scene depth in `pl_frame.far`.
fn pl_depth_behind(in: SurfaceInput) -> f32 {
  let depthDifference = pl_frame.far - pl_view_depth(in.worldPos);
  return select(
    1000,
    max(depthDifference, 0) / -dot(in.viewDir, pl_frame.forward),
    pl_frame.far > 0,
  );
}

fn pl_irradiance(normal: vec3f) -> vec3f {
  return pl_reflection(normal, 1);
}
