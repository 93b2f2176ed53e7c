// The default lighting of `lit` and `stylized` surfaces: an unshadowed sun and a hemisphere light.

// The result of `light_attenuation()`. It is not a member of `Light`, which hosts construct
// positionally. A light loop sets it for each local light, and restores 1 after the last.
var<private> pl_attenuation: f32 = 1;

fn pl_shade_point(in: SurfaceInput, out: SurfaceOutput) -> ShadePoint {
  let normal = pl_shading_normal(in, out.normal);
  // Interpolation and normal maps can make a normal face away from the camera.
  let clampedNormal = normal + in.viewDir * max(1e-3 - dot(normal, in.viewDir), 0);
  return ShadePoint(
    in.worldPos,
    normalize(clampedNormal),
    in.viewDir,
    out.baseColor,
    out.roughness,
    out.metallic,
    out.ao,
    out.specular,
    out.emission,
    out.transmission,
    in.time,
  );
}

// Transforms `normal` from tangent space to world space.
fn pl_shading_normal(in: SurfaceInput, normal: vec3f) -> vec3f {
  return in.normal;
}

fn pl_sun(in: SurfaceInput) -> Light {
  return Light(
    pl_frame.sunDirection,
    pl_frame.sunColor,
    pl_sun_shadow(in.worldPos, in.normal),
    1e6,
  );
}

fn pl_sun_shadow(worldPos: vec3f, normal: vec3f) -> f32 {
  return 1;
}

// Returns the direct lighting, summed over all lights.
fn pl_direct(point: ShadePoint, sun: Light) -> vec3f {
  return pl_respond(point, sun);
}

fn pl_respond(point: ShadePoint, source: Light) -> vec3f {
  return pl_lit_response(point, source) + pl_transmitted(point, source);
}

fn pl_transmitted(point: ShadePoint, source: Light) -> vec3f {
  return vec3f();
}

fn pl_irradiance(normal: vec3f) -> vec3f {
  return mix(pl_frame.ground, pl_frame.sky, normal.y * 0.5 + 0.5);
}

// The horizon is sharp at `roughness` 0, and matches `pl_irradiance` at `roughness` 1.
fn pl_reflection(direction: vec3f, roughness: f32) -> vec3f {
  let height = normalize(direction).y / max(roughness, 0.02);
  return mix(pl_frame.ground, pl_frame.sky, saturate(height * 0.5 + 0.5));
}
