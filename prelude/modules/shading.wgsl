// The WGSL exports of "shaderkiln/shading". `renderer/shading/lights.ts` writes these structs.

const SCENE_LIGHT_DIRECTIONAL = 0u;
const SCENE_LIGHT_HEMISPHERE = 1u;
const SCENE_LIGHT_LOCAL = 2u;

struct SceneLight {
  kind: u32,
  position: vec3f,
  range: f32,
  // The direction to the light. For a spot light, the negated beam direction.
  direction: vec3f,
  // The linear color, multiplied by the intensity.
  color: vec3f,
  // A local light's cone attenuation is `x * cosine + y`, for the angle from `direction`.
  cone: vec2f,
}

struct SceneLights {
  count: u32,
  ambient: vec3f,
  lights: array<SceneLight, 8>,
}

// Returns the incident light at `position`. Multiply it by a base color for Lambertian diffuse.
fn sceneLighting(scene: SceneLights, position: vec3f, normal: vec3f) -> vec3f {
  let unitNormal = normalize(normal);
  var total = scene.ambient;
  for (var index = 0u; index < 8; index++) {
    if index >= scene.count {
      break;
    }
    total += scene.lights[index].color * sceneLightShare(scene.lights[index], position, unitNormal);
  }
  return total;
}

// Returns the attenuation times the cosine term of `light`. `normal` must be normalized.
fn sceneLightShare(light: SceneLight, position: vec3f, normal: vec3f) -> f32 {
  let cosine = dot(normal, light.direction);
  if light.kind == SCENE_LIGHT_DIRECTIONAL {
    return max(cosine, 0);
  }
  if light.kind == SCENE_LIGHT_HEMISPHERE {
    return cosine * 0.5 + 0.5;
  }
  let toLight = light.position - position;
  let distanceSquared = max(dot(toLight, toLight), 1e-4);
  let direction = toLight * inverseSqrt(distanceSquared);
  let rangeRatioSquared = distanceSquared / (light.range * light.range);
  let coneAttenuation = saturate(light.cone.x * dot(light.direction, direction) + light.cone.y);
  let attenuation = saturate(1 - rangeRatioSquared * rangeRatioSquared) * coneAttenuation;
  return max(dot(normal, direction), 0) * attenuation * attenuation / distanceSquared;
}
