// Writes an opaque or masked `lit` or `unlit` surface to the G-buffer, for deferred lighting.

@fragment
fn pl_fragment(varyings: pl_Varyings, @builtin(front_facing) isFront: bool) -> pl_GBuffer {
  pl_enter(varyings.model);
  let in = pl_surface_input(varyings, isFront);
  let out = pl_guard_surface(surface(in));
  // Runs the alpha test of `blend: mask`.
  _ = pl_pixel(vec4f(), out.opacity);
  return pl_write_gbuffer(in, out);
}

fn pl_sun(in: SurfaceInput) -> Light {
  return Light();
}

fn pl_direct(point: ShadePoint, sun: Light) -> vec3f {
  pl_wants_light = true;
  return vec3f();
}

fn pl_lit_ambient(point: ShadePoint, irradiance: vec3f) -> vec3f {
  return vec3f();
}
