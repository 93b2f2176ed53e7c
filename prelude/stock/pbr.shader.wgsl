// The glTF metallic-roughness material, with constant factors only.
//
// A stock module is a base file like this one, followed by one file per feature, as listed in
// `compiler/stock/modules.ts`. Headers are concatenated, and a later declaration overrides an
// earlier one of the same name. Each param and texture is a material file key, and its comment is
// that key's description. Stock code may reference the wrapper's `pl_` declarations.

//! param baseColor: color = (1, 1, 1) [0, 1] // Multiplied by the vertex color and the mesh's tint.
//! param metallic: f32 = 0 [0, 1] // 0 is a dielectric, and 1 is a metal.
//! param emissive: color = (0, 0, 0) [0, 65504] // The color that the surface emits.
//! param roughness: f32 = 1 [0, 1] // 0 is a perfect mirror, and 1 is fully rough.
//! param emissiveStrength: f32 = 1 [0, 65504] // Multiplies `emissive`.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  return evaluate_pbr_surface(in);
}

fn evaluate_pbr_surface(in: SurfaceInput) -> SurfaceOutput {
  let color = in.color * vec4f(params.baseColor, get_opacity()) * sample_base_color(in);
  var out = surface_default();
  out.baseColor = color.rgb;
  out.opacity = color.a;
  out.metallic = params.metallic;
  out.roughness = params.roughness;
  out.emission = params.emissive * params.emissiveStrength;
  return apply_maps(in, out);
}

fn get_opacity() -> f32 {
  return 1;
}

fn sample_base_color(in: SurfaceInput) -> vec4f {
  return vec4f(1);
}

fn apply_maps(in: SurfaceInput, factors: SurfaceOutput) -> SurfaceOutput {
  return factors;
}
