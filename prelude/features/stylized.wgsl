// `model: stylized`: lighting calls the user's `light()` and `ambient()`.

fn pl_shade(in: SurfaceInput, out: SurfaceOutput) -> vec3f {
  let point = pl_shade_point(in, out);
  return pl_direct(point, pl_sun(in)) + ambient(point, pl_irradiance(point.normal)) + out.emission;
}

fn pl_respond(point: ShadePoint, source: Light) -> vec3f {
  return light(point, source);
}
