// For a `lit` surface that sets `transmission`: Lambertian diffuse for light on the back side.

fn pl_transmitted(point: ShadePoint, source: Light) -> vec3f {
  let backCosine = saturate(-dot(point.normal, source.direction));
  return point.baseColor * source.color * (backCosine * point.transmission * source.shadow);
}
