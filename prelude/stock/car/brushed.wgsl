// Brushed metal, whose highlights stretch perpendicular to its grooves: by default, along U.

//! param anisotropy: f32 = 0.7 [0, 1] // The elongation of highlights. 0 is isotropic.

fn get_anisotropy_direction(in: SurfaceInput) -> vec3f {
  return in.tangent.xyz;
}

// Anisotropic GGX. It equals `pl_ggx` when `alphaT` equals `alphaB`.
fn evaluate_specular(point: ShadePoint, directions: mat3x3f, cosines: vec3f) -> f32 {
  let alphaB = max(point.roughness * point.roughness, 0.004);
  let alphaT = mix(alphaB, 1, params.anisotropy * params.anisotropy);
  let tDotH = dot(pl_finish.stretch, directions[2]);
  let bDotH = dot(cross(point.normal, pl_finish.stretch), directions[2]);
  let scaled = vec3f(tDotH / alphaT, bDotH / alphaB, cosines.z);
  let inverseLengthSquared = 1 / max(dot(scaled, scaled), 1e-5);
  let masking = mix(2 * cosines.x * cosines.y, cosines.x + cosines.y, (alphaB + alphaT) / 2);
  return inverseLengthSquared * inverseLengthSquared * 0.5 / (alphaB * alphaT * max(masking, 1e-5));
}

// Bends the normal toward the camera, as on a cylinder along the groove.
fn get_reflection_normal(point: ShadePoint) -> vec3f {
  let groove = cross(point.normal, pl_finish.stretch);
  let cylinderNormal = point.viewDir - groove * dot(groove, point.viewDir);
  return normalize(mix(point.normal, cylinderNormal, params.anisotropy * (1 - point.roughness)));
}
