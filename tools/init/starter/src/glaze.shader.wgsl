// Glazed clay, with cracks that glow. Edit this file while the page is open.
//! param glaze: color = (0.1, 0.35, 0.4)
//! param ember: color = (1.0, 0.3, 0.05)
//! param heat: f32 = 1.0 [0, 4] // How brightly the cracks glow.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let field = noise3(in.objectPos * 5.0);
  let crack = 1.0 - smoothstep(0.0, 0.04, abs(field - 0.5));

  var s = surface_default();
  s.baseColor = params.glaze * (1.0 - crack);
  s.roughness = mix(0.25, 0.9, crack);
  s.emission = params.ember * params.heat * crack;
  return s;
}
