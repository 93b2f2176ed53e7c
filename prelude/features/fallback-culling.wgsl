// The fallback surface for a pipeline that culls nothing, which single-sided and double-sided
// materials can therefore share.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let isDoubleSided = pl_row_head(3).w > 0;
  if !in.frontFacing && !isDoubleSided {
    discard;
  }
  return pl_fallback_surface();
}
