// Pearlescent paint, whose color depends on the view angle.

//! param flipColor: color = (0, 0, 0) [0, 1] // The color of the paint at grazing angles.
//! param flipStrength: f32 = 1 [0, 1] // The weight of `flipColor` at grazing angles.

fn apply_flip_color(in: SurfaceInput, color: vec3f) -> vec3f {
  let grazing = smoothstep(0, 1, 1 - dot(in.normal, in.viewDir));
  return mix(color, params.flipColor, params.flipStrength * grazing);
}
