// Animation that loops across the wrap of the frame time.

/// A phase in [0, 1) that repeats `hertz` times per second, and runs backward if `hertz` is negative.
/// The frequency is rounded to a multiple of 1/4096, so the phase does not jump when `in.time` wraps.
fn time_phase(hertz: f32) -> f32 {
  // Near the wrap, a float product has few fractional bits. In 32-bit fixed point, the whole cycles
  // overflow and the fraction stays exact.
  let elapsed = u32(fract(pl_frame.time * 0x1p-12) * 0x1p32);
  let cycleCount = bitcast<u32>(i32(round(hertz * 4096)));
  return f32((elapsed * cycleCount) >> 8) * 0x1p-24;
}
