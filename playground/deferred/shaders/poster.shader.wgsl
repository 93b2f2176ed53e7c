// Cel shading with a rim light. It defines `light()`, so it renders in the forward pass.
//! model: stylized
//! param tint: color = #5fd08a

fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  s.baseColor = params.tint;
  return s;
}

fn light(point: ShadePoint, source: Light) -> vec3f {
  let nDotL = dot(point.normal, source.direction);
  let tone = (aa_step(0.2, nDotL) + aa_step(0.7, nDotL)) * 0.4;
  return point.baseColor * source.color * tone * source.shadow;
}

fn ambient(point: ShadePoint, irradiance: vec3f) -> vec3f {
  let rim = aa_step(0.55, fresnel(point.normal, point.viewDir, 2));
  return point.baseColor * (irradiance + rim * 0.4);
}
