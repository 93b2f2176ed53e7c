// Point and spot lights. Each entity's `pl_Model.lights` lists at most eight.

struct pl_LocalLight {
  position: vec3f,
  range: f32,
  // Radiance divided by pi, at a distance of one meter.
  color: vec3f,
  // Cone attenuation is `dot(axis, toLight) + offset`. A point light has `axis` 0 and `offset` 1.
  offset: f32,
  axis: vec3f,
}

@group(0) @binding(7) var<storage> pl_lights: array<pl_LocalLight>;

// Iteration 0 shades the sun, so that the driver inlines `pl_respond` only once.
fn pl_direct(point: ShadePoint, sun: Light) -> vec3f {
  var total = vec3f();
  var source = sun;
  for (var index = 0u; index <= 8; index++) {
    total += pl_respond(point, source);
    let lightId = extractBits(pl_models[pl_model].lights[index / 2 % 4], index % 2 * 16, 16);
    if lightId == 0 {
      break;
    }
    source = pl_local_light(pl_lights[lightId - 1], point.worldPos);
  }
  pl_attenuation = 1;
  return total;
}

// A `range` of 0 terminates the list.
fn pl_view_light_count() -> u32 {
  var count = 0u;
  while count < arrayLength(&pl_lights) && pl_lights[count].range > 0 {
    count++;
  }
  return count;
}

fn pl_view_light(index: u32, worldPos: vec3f) -> Light {
  if index < arrayLength(&pl_lights) && pl_lights[index].range > 0 {
    return pl_local_light(pl_lights[index], worldPos);
  }
  return Light(vec3f(0, 1, 0), vec3f(), 1, 1e6);
}

// Inverse-square attenuation, windowed to reach 0 at `range`.
fn pl_local_light(localLight: pl_LocalLight, worldPos: vec3f) -> Light {
  let toLight = localLight.position - worldPos;
  let distanceSquared = max(dot(toLight, toLight), 1e-4);
  let direction = toLight * inverseSqrt(distanceSquared);
  let rangeRatioSquared = distanceSquared / (localLight.range * localLight.range);
  let window = saturate(1 - rangeRatioSquared * rangeRatioSquared)
    * saturate(dot(localLight.axis, direction) + localLight.offset);
  pl_attenuation = window * window / distanceSquared;
  return Light(direction, localLight.color * pl_attenuation, 1, sqrt(distanceSquared));
}
