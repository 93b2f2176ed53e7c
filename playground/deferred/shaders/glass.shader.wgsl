// Tinted glass with an emissive border, drawn with weighted order-independent transparency.
//! blend: blend
//! param tint: color = #ffffff

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let inset = abs(in.uv - 0.5);
  let border = aa_step(0.47, max(inset.x, inset.y));
  var s = surface_default();
  s.baseColor = params.tint * 0.6;
  s.roughness = 0.1;
  s.emission = params.tint * mix(0.3, 1.6, border);
  s.opacity = mix(0.25 + 0.3 * in.uv.y, 0.95, border);
  return s;
}
