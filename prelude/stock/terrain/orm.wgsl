// Used if any layer has an occlusion-roughness-metallic (ORM) map.

//! texture orm: array(data) = "white"

fn sample_orm_map(layer: Layer, coordinate: TextureCoordinate) -> vec3f {
  if layer.images.z < 0 {
    return vec3f(1);
  }
  let texel = tex_orm_grad(coordinate.uv, coordinate.ddx, coordinate.ddy, u32(layer.images.z));
  return vec3f(mix(1, texel.r, layer.occlusionStrength), texel.gb);
}
