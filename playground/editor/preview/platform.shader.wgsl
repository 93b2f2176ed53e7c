// A dark checkerboard, which makes shadows and transparency visible.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let waves = sin(in.worldPos.xz * PI * 4);
  var s = surface_default();
  s.baseColor = vec3f(0.06, 0.053, 0.085) * (1 + 0.45 * aa_step(0, waves.x * waves.y));
  s.roughness = 1;
  s.specular = 0;
  return s;
}
