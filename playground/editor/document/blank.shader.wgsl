// A minimal surface shader. Each `param` line becomes a control.
//! param tint: color = #ff7a3d
//! param roughness: f32 = 0.4 [0, 1]

fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  s.baseColor = params.tint;
  s.roughness = params.roughness;
  return s;
}
