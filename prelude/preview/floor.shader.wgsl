// The preview floor: a gray checkerboard of 0.5 m squares, faded with distance to avoid aliasing.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let wave = sin(in.worldPos.xz * TAU);
  let contrast = 0.05 * saturate(1 - length(in.worldDdy) * 4);
  var s = surface_default();
  s.baseColor = vec3f(0.22 + contrast * (aa_step(0, wave.x * wave.y) * 2 - 1));
  s.roughness = 0.9;
  return s;
}
