// The functions that a user's shader overrides. These default bodies render the fallback material.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  return pl_fallback_surface();
}

fn pl_fallback_surface() -> SurfaceOutput {
  let colorAndOpacity = pl_row_head(1);
  let emissionAndRoughness = pl_row_head(2);
  var out = surface_default();
  out.baseColor = colorAndOpacity.rgb;
  out.opacity = colorAndOpacity.a;
  out.emission = emissionAndRoughness.rgb;
  out.roughness = emissionAndRoughness.a;
  out.metallic = pl_row_head(3).x;
  return out;
}

fn vertex(in: VertexInput) -> vec3f {
  return vec3f();
}

fn light(point: ShadePoint, source: Light) -> vec3f {
  let cosine = saturate(dot(point.normal, source.direction));
  return point.baseColor * source.color * cosine * source.shadow;
}

fn ambient(point: ShadePoint, irradiance: vec3f) -> vec3f {
  return point.baseColor * irradiance;
}

fn post_lighting(in: SurfaceInput, color: vec3f) -> vec3f {
  return color;
}

fn screen(in: ScreenInput) -> vec4f {
  return vec4f(in.color, 1);
}

// Returns the header's `bounds`, in meters.
fn pl_bounds() -> f32 {
  return 0;
}
