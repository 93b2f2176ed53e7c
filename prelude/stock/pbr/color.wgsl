// The base color texture: a separate feature, because many materials have no other texture.

//! param uvScale: vec2f = (1, 1) // The repeat count of the textures in U and V.
//! param uvOffset: vec2f = (0, 0) // The UV offset of the textures, applied after `uvScale`.
//! texture baseColorTexture: color = "white" // RGB multiplies `baseColor`, and alpha multiplies `opacity`.

fn transform_uv(in: SurfaceInput) -> vec2f {
  return in.uv * params.uvScale + params.uvOffset;
}

fn sample_base_color(in: SurfaceInput) -> vec4f {
  return tex_baseColorTexture(transform_uv(in));
}
