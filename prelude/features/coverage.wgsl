// `blend: mask` with 4x MSAA: alpha to coverage. The shader writes the sample mask itself, because
// the target's alpha channel stores the tonemap weight.

struct pl_Pixel {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

fn pl_pixel(color: vec4f, opacity: f32) -> pl_Pixel {
  let cutoffDistance = opacity - pl_row_head(0).x;
  let width = fwidth(cutoffDistance);
  let coverage = select(
    step(0, cutoffDistance),
    saturate(cutoffDistance / width + 0.5),
    width > 1e-6,
  );
  return pl_Pixel(color, (1u << u32(coverage * 4 + 0.5)) - 1);
}
