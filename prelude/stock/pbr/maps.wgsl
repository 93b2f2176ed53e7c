// The other four glTF textures. They are one feature, to limit the number of pipelines.

//! param normalScale: f32 = 1 [-16, 16] // Scales X and Y of the normals in `normalTexture`.
//! param occlusionStrength: f32 = 1 [0, 1] // The weight of `occlusionTexture`.
//! texture metallicRoughnessTexture: data = "white" // Green multiplies `roughness`, and blue multiplies `metallic`.
//! texture normalTexture: normal = "flat" // Tangent-space normals, with green up.
//! texture occlusionTexture: data = "white" // Red is the ambient occlusion.
//! texture emissiveTexture: color = "white" // Multiplies `emissive`.

fn apply_maps(in: SurfaceInput, factors: SurfaceOutput) -> SurfaceOutput {
  let uv = transform_uv(in);
  let metallicRoughness = tex_metallicRoughnessTexture(uv);
  let normal = unpack_normal(tex_normalTexture(uv));
  var out = factors;
  out.roughness *= metallicRoughness.g;
  out.metallic *= metallicRoughness.b;
  out.normal = vec3f(normal.xy * params.normalScale, normal.z);
  out.ao = mix(1, tex_occlusionTexture(uv).r, params.occlusionStrength);
  out.emission *= tex_emissiveTexture(uv).rgb;
  return out;
}
