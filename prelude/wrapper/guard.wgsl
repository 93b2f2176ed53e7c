// Sanitizes every value that user code returns, so that NaN or infinity cannot reach other pixels.

// The guards test bit patterns, because a shader compiler may assume that floats are finite.
const pl_infinity = vec4u(0x7f800000);

// Replaces NaN and infinity with 0.
fn pl_finite(value: vec4f) -> vec4f {
  let bits = bitcast<vec4u>(value);
  return bitcast<vec4f>(select(bits, vec4u(), (bits & pl_infinity) == pl_infinity));
}

// Clamps `rgb` to the half-float range and `a` to [0, 1]. As unsigned integers, every NaN and every
// negative number is greater than +infinity, so one comparison zeroes them all.
fn pl_guard_color(color: vec4f) -> vec4f {
  let bits = bitcast<vec4u>(color);
  let valid = bitcast<vec4f>(select(vec4u(), bits, bits < pl_infinity));
  return min(valid, vec4f(65504, 65504, 65504, 1));
}

fn pl_guard_surface(out: SurfaceOutput) -> SurfaceOutput {
  let colorAndOpacity = pl_guard_color(vec4f(out.baseColor, out.opacity));
  let emissionAndTransmission = pl_guard_color(vec4f(out.emission, out.transmission));
  let factors = saturate(pl_guard_color(vec4f(out.roughness, out.metallic, out.ao, out.specular)));
  return SurfaceOutput(
    colorAndOpacity.rgb,
    colorAndOpacity.a,
    pl_guard_normal(out.normal),
    factors.x,
    factors.y,
    factors.z,
    factors.w,
    emissionAndTransmission.rgb,
    emissionAndTransmission.a,
  );
}

// Rescales `normal` so that computing its length neither overflows nor underflows.
fn pl_guard_normal(normal: vec3f) -> vec3f {
  let finite = pl_finite(normal.xyzz).xyz;
  let maxComponent = pl_largest(abs(finite));
  return select(vec3f(0, 0, 1), finite / maxComponent, maxComponent > 1e-30);
}

fn pl_largest(value: vec3f) -> f32 {
  return max(value.x, max(value.y, value.z));
}
