// The hashes use only integer arithmetic, so results are bit-identical on every GPU.

// One round of the PCG generator (RXS M XS), on four lanes.
fn pl_pcg(seed: vec4u) -> vec4u {
  let state = seed * 747796405u + 2891336453u;
  let word = ((state >> ((state >> vec4u(28)) + 4)) ^ state) * 277803737u;
  return (word >> vec4u(22)) ^ word;
}

// Converts the top 24 bits to a value in [0, 1), which an f32 represents exactly.
fn pl_fraction(bits: vec4u) -> vec4f {
  return vec4f(bits >> vec4u(8)) * 0x1p-24f;
}

// Returns the bit pattern of each float, with -0 normalized to 0.
fn pl_float_bits(value: vec4f) -> vec4u {
  let bits = bitcast<vec4u>(value);
  return select(bits, vec4u(), bits == vec4u(0x80000000));
}

/// Hashes `x` to a value in [0, 1), identical on every GPU.
fn hash11(x: f32) -> f32 {
  return pl_fraction(pl_pcg(pl_float_bits(vec4f(x)))).x;
}

/// Hashes `p` to a value in [0, 1), identical on every GPU.
fn hash21(p: vec2f) -> f32 {
  let bits = pl_float_bits(p.xyxy);
  return pl_fraction(pl_pcg(bits.x + pl_pcg(bits.yyyy))).x;
}

/// Hashes `p` to three independent values in [0, 1), identical on every GPU.
fn hash33(p: vec3f) -> vec3f {
  let bits = pl_float_bits(p.xyzz);
  let seed = pl_pcg(bits.x + pl_pcg(bits.y + pl_pcg(bits.zzzz)));
  return pl_fraction(pl_pcg(seed + vec4u(0, 1, 2, 3))).xyz;
}
