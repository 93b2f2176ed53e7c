// The minimal lit surface, which measures the cost of the wrapper alone.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  return surface_default();
}
