// The BRDF of `lit` surfaces: Lambertian diffuse and GGX specular, with sheen and clear coat. Light
// colors are radiance divided by pi, so each lobe is the standard BRDF multiplied by pi.
//
// Drivers compile every call and branch again for each pipeline, so this code minimizes both.

// Returns the direct lighting from `source`. A host with custom lighting overrides this function.
fn pl_lit_response(point: ShadePoint, source: Light) -> vec3f {
  let brdf = pl_optics(point, pl_lobes());
  let halfVector = normalize(source.direction + point.viewDir * 1.0001);
  // N dot L, N dot V and N dot H.
  let cosines = saturate(point.normal * mat3x3f(source.direction, point.viewDir, halfVector));
  let grazing = pl_grazing(dot(point.viewDir, halfVector));
  let specular = pl_ggx_pair(cosines, vec2f(point.roughness, brdf.coatRoughness));
  let base = brdf.diffuse + mix(brdf.headOn, brdf.edgeOn, grazing) * specular.x;
  let color = mix(base, specular.yyy, brdf.coat * mix(0.04, 1, grazing));
  return color * source.color * (cosines.x * source.shadow);
}

// Returns the ambient lighting. A host can override this function too.
fn pl_lit_ambient(point: ShadePoint, irradiance: vec3f) -> vec3f {
  let brdf = pl_optics(point, pl_lobes());
  let reflected = reflect(-point.viewDir, point.normal);
  let grazing = pl_grazing(dot(point.normal, point.viewDir));
  let reflectance = mix(brdf.headOn, brdf.edgeOn, grazing * (1 - point.roughness));
  let base = brdf.diffuse * irradiance + reflectance * pl_reflection(reflected, point.roughness);
  let coat = pl_reflection(reflected, brdf.coatRoughness);
  return mix(base, coat, brdf.coat * mix(0.04, 1, grazing)) * point.ao;
}

// The BRDF parameters that do not depend on the light.
struct pl_Optics {
  diffuse: vec3f,
  // The specular reflectance at normal incidence (F0). If it is 0, `edgeOn` (F90) is 0 too.
  headOn: vec3f,
  edgeOn: vec3f,
  coat: f32,
  coatRoughness: f32,
}

fn pl_optics(point: ShadePoint, lobes: vec3f) -> pl_Optics {
  // Sheen approximates the scattering of cloth fibers at grazing angles.
  let rim = 1 - saturate(dot(point.normal, point.viewDir));
  let diffuse = mix(point.baseColor * (1 - point.metallic), vec3f(1), lobes.z * rim * rim * rim);
  let f0 = mix(vec3f(0.08 * point.specular), point.baseColor, point.metallic);
  let f90 = saturate(50 * pl_largest(f0));
  return pl_Optics(diffuse, f0, vec3f(f90), lobes.x, lobes.y);
}

// Returns the material's `clearcoat`, `clearcoatRoughness` and `sheen`.
fn pl_lobes() -> vec3f {
  return pl_row_head(0).yzw;
}

// Schlick's Fresnel weight: 0 at normal incidence, and 1 at grazing incidence.
fn pl_grazing(cosine: f32) -> f32 {
  let rim = 1 - saturate(cosine);
  let squared = rim * rim;
  return squared * squared * rim;
}

fn pl_ggx(cosines: vec3f, roughness: f32) -> f32 {
  return pl_ggx_pair(cosines, vec2f(roughness)).x;
}

// The GGX distribution times Hammon's approximation of Smith visibility, for two roughness values.
fn pl_ggx_pair(cosines: vec3f, roughness: vec2f) -> vec2f {
  // The lower bound keeps a highlight wider than a pixel.
  let alpha = max(roughness * roughness, vec2f(0.004));
  let sqrtDistribution = alpha / mix(vec2f(1), alpha * alpha, cosines.z * cosines.z);
  let masking = mix(vec2f(2 * cosines.x * cosines.y), vec2f(cosines.x + cosines.y), alpha);
  return sqrtDistribution * sqrtDistribution * 0.5 / max(masking, vec2f(1e-5));
}
