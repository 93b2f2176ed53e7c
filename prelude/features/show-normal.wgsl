// The surface of `normalMaterial()`.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  var out = surface_default();
  out.baseColor = in.normal * 0.5 + 0.5;
  return out;
}
