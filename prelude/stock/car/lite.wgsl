// The reduced variant, for targets whose cost cap the full one exceeds: one specular lobe, not two.

// Interpolates the lobe by `clearcoat` toward the coat's roughness and a `metallic` of 0.
fn merge_lobes(point: ShadePoint) -> ShadePoint {
  var mergedPoint = point;
  mergedPoint.roughness = mix(point.roughness, params.clearcoatRoughness, params.clearcoat);
  mergedPoint.metallic *= 1 - params.clearcoat;
  return mergedPoint;
}

fn light(point: ShadePoint, source: Light) -> vec3f {
  let mergedPoint = merge_lobes(point);
  let directions = get_directions(mergedPoint, source);
  let cosines = saturate(mergedPoint.normal * directions);
  let brdf = get_brdf_params(mergedPoint);
  let reflectance = mix(
    brdf.headOn,
    brdf.edgeOn,
    pl_grazing(dot(mergedPoint.viewDir, directions[2])),
  );
  let color = brdf.diffuse + reflectance * pl_ggx(cosines, mergedPoint.roughness)
    + shade_flakes(directions);
  return color * source.color * (cosines.x * source.shadow);
}

fn ambient(point: ShadePoint, irradiance: vec3f) -> vec3f {
  return shade_base_ambient(merge_lobes(point), irradiance, point.normal) * point.ao;
}
