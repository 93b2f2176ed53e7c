/// 180 degrees, in radians.
const PI = 3.141592653589793;

/// 360 degrees, in radians.
const TAU = 6.283185307179586;

/// 0 where `normal` faces `view`, and 1 at grazing angles. A higher `power` gives a thinner rim.
fn fresnel(normal: vec3f, view: vec3f, power: f32) -> f32 {
  // The lower bound avoids a `pow` base of 0, whose result differs between GPUs.
  return pow(max(1 - saturate(dot(normal, view)), 1e-30), power);
}

/// Maps `x` from the range `a` to `b` onto the range `c` to `d`, without clamping.
fn remap(x: f32, a: f32, b: f32, c: f32, d: f32) -> f32 {
  return c + (x - a) / (b - a) * (d - c);
}

/// Rotates `p` counterclockwise about the origin by `angle` radians.
fn rotate2(p: vec2f, angle: f32) -> vec2f {
  return p * cos(angle) + vec2f(-p.y, p.x) * sin(angle);
}

/// An antialiased `step`: 1 where `x` is above `edge` and 0 below, with a one-pixel ramp.
fn aa_step(edge: f32, x: f32) -> f32 {
  let edgeDistance = x - edge;
  return saturate(edgeDistance / max(pl_pixel_width(edgeDistance), 1e-20) + 0.5);
}

// Returns the change in `x` across one pixel.
fn pl_pixel_width(x: f32) -> f32 {
  return fwidth(x);
}
