// Car paint, wheels and tires: the PBR surface under a clear coat with a separate normal.
// The lobe settings are params, because not every host passes the material's to a stylized surface.
// Light colors are radiance divided by pi, so each lobe is the standard BRDF multiplied by pi.

//! model: stylized
//! param clearcoat: f32 = 0 [0, 1] // The strength of the clear coat.
//! param clearcoatRoughness: f32 = 0 [0, 1] // The roughness of the clear coat.
//! param sheen: f32 = 0 [0, 1] // The strength of the sheen at grazing angles, as on rubber.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let flake = find_flake(in);
  pl_keep_finish(pl_Finish(get_coat_normal(in), get_anisotropy_direction(in), flake));
  var out = evaluate_pbr_surface(in);
  out.baseColor = apply_flake_speckle(apply_flip_color(in, out.baseColor), in, flake);
  return out;
}

fn light(point: ShadePoint, source: Light) -> vec3f {
  let directions = get_directions(point, source);
  let cosines = saturate(point.normal * directions);
  let grazing = pl_grazing(dot(point.viewDir, directions[2]));
  let brdf = get_brdf_params(point);
  let specular = mix(brdf.headOn, brdf.edgeOn, grazing)
    * evaluate_specular(point, directions, cosines);
  let base = (brdf.diffuse + specular + shade_flakes(directions)) * cosines.x;
  let coatCosines = saturate(pl_finish.coat * directions);
  let coat = pl_ggx(coatCosines, params.clearcoatRoughness) * coatCosines.x;
  return mix(base, vec3f(coat), get_coat_weight(grazing)) * source.color * source.shadow;
}

fn ambient(point: ShadePoint, irradiance: vec3f) -> vec3f {
  let base = shade_base_ambient(point, irradiance, get_reflection_normal(point));
  let coat = env_specular(reflect(-point.viewDir, pl_finish.coat), params.clearcoatRoughness);
  return mix(base, coat, get_coat_weight(pl_grazing(dot(pl_finish.coat, point.viewDir))))
    * point.ao;
}

// Returns the light direction, the view direction and the half vector, as columns.
fn get_directions(point: ShadePoint, source: Light) -> mat3x3f {
  // The factor prevents a zero vector when the light is directly opposite the camera.
  let halfVector = normalize(source.direction + point.viewDir * 1.0001);
  return mat3x3f(source.direction, point.viewDir, halfVector);
}

fn get_coat_weight(grazing: f32) -> f32 {
  return params.clearcoat * mix(0.04, 1, grazing);
}

fn get_brdf_params(point: ShadePoint) -> pl_Optics {
  return pl_optics(point, vec3f(0, 0, params.sheen));
}

fn shade_base_ambient(point: ShadePoint, irradiance: vec3f, reflectionNormal: vec3f) -> vec3f {
  let grazing = pl_grazing(dot(point.normal, point.viewDir)) * (1 - point.roughness);
  let reflection = env_specular(reflect(-point.viewDir, reflectionNormal), point.roughness);
  let brdf = get_brdf_params(point);
  return brdf.diffuse * irradiance + mix(brdf.headOn, brdf.edgeOn, grazing) * reflection;
}

// Tilts `normal` by the component of `tilt` that is orthogonal to it.
fn tilt_normal(normal: vec3f, tilt: vec3f) -> vec3f {
  return normalize(normal + tilt - normal * dot(normal, tilt));
}

// Returns the pixel's width in object space, where flakes and orange peel are defined.
fn get_pixel_footprint(in: SurfaceInput) -> f32 {
  let position = in.objectPos;
  return pl_largest(
    vec3f(pl_pixel_width(position.x), pl_pixel_width(position.y), pl_pixel_width(position.z)),
  );
}

// Features override the remaining functions.

fn get_coat_normal(in: SurfaceInput) -> vec3f {
  return in.normal;
}

fn apply_flip_color(in: SurfaceInput, color: vec3f) -> vec3f {
  return color;
}

fn find_flake(in: SurfaceInput) -> pl_Flake {
  return pl_Flake();
}

fn apply_flake_speckle(color: vec3f, in: SurfaceInput, flake: pl_Flake) -> vec3f {
  return color;
}

fn shade_flakes(directions: mat3x3f) -> vec3f {
  return vec3f();
}

fn get_anisotropy_direction(in: SurfaceInput) -> vec3f {
  return vec3f();
}

fn evaluate_specular(point: ShadePoint, directions: mat3x3f, cosines: vec3f) -> f32 {
  return pl_ggx(cosines, point.roughness);
}

fn get_reflection_normal(point: ShadePoint) -> vec3f {
  return point.normal;
}
