// Polished tiles separated by matte lines. Opaque and lit, so it renders into the G-buffer.
//! param field: color = #4a4658
//! param metal: f32 = 0.85 [0, 1]
//! param line: color = #8a7a70
//! param tiles: vec2f = (70, 70) [1, 200]

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let inset = abs(fract(in.uv * params.tiles) - 0.5);
  // `aa_step` derives its filter width in UV space, from the pixel footprint or the ray cone.
  let edge = (inset - 0.488) / params.tiles;
  let line = aa_step(0, max(edge.x, edge.y)) * saturate(1 - length(in.worldDdy) * 12);
  var s = surface_default();
  s.baseColor = mix(params.field, params.line, line);
  s.metallic = params.metal * (1 - line);
  s.roughness = mix(0.15, 0.28, line);
  return s;
}
