// Thin glass. Premultiplied blending keeps reflections at full strength where `opacity` is low.
//! blend: premultiplied

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let rim = fresnel(in.normal, in.viewDir, 3);
  var s = surface_default();
  s.baseColor = vec3f(0.4, 0.5, 0.6) * (0.02 + rim * 0.6);
  s.roughness = 0.14;
  s.specular = 1;
  s.opacity = 0.05 + rim * 0.4;
  return s;
}
