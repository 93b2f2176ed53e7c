// Wrap lighting: diffuse light extends past the terminator, with a warm tint.
const WRAP = vec3f(0.6, 0.3, 0.15);

fn light(point: ShadePoint, source: Light) -> vec3f {
  let nDotL = dot(point.normal, source.direction);
  let diffuse = point.baseColor * saturate((nDotL + WRAP) / (1 + WRAP));
  let halfway = normalize(source.direction + point.viewDir);
  let smoothness = 1 - point.roughness;
  let specular = pow(saturate(dot(point.normal, halfway)), exp2(1 + 8 * smoothness)) * smoothness;
  return (diffuse + specular * saturate(nDotL)) * source.color * source.shadow;
}
