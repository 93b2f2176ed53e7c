// Used if any layer has a normal map. The map's alpha multiplies the layer's roughness.

//! texture normal: array(normal) = "flat"

fn sample_normal_map(layer: Layer, coordinate: TextureCoordinate) -> vec3f {
  if layer.images.y < 0 {
    return vec3f(0, 0, 1);
  }
  let texel = tex_normal_grad(coordinate.uv, coordinate.ddx, coordinate.ddy, u32(layer.images.y));
  let normal = texel.xyz * 2 - 1;
  return vec3f(normal.xy * (layer.normalScale / max(normal.z, 0.1)), texel.a);
}
