// Light culling: writes the eight local lights that contribute most to each entity's bounding
// sphere to its record. wrapper/frame.wgsl and features/local-lights.wgsl describe the fields.

struct Model {
  transformAndParams: array<vec4f, 10>,
  sphere: vec4f,
  words: vec4u,
  @size(64) lights: vec4u,
}

struct LocalLight {
  position: vec3f,
  range: f32,
  color: vec3f,
  offset: f32,
  axis: vec3f,
}

// A `range` of 0 terminates the list.
@group(0) @binding(0) var<storage> lights: array<LocalLight>;
@group(0) @binding(1) var<storage, read_write> models: array<Model>;

// Returns 0 if `sphere` is outside the light's range or cone.
fn estimate_intensity(light: LocalLight, sphere: vec4f) -> f32 {
  let toLight = light.position - sphere.xyz;
  let lightDistance = length(toLight);
  if lightDistance > light.range + sphere.w {
    return 0;
  }
  let axisLength = length(light.axis);
  if axisLength > 0 && lightDistance > sphere.w {
    let axisAngle = acos(clamp(dot(light.axis, toLight) / (axisLength * lightDistance), -1, 1));
    if axisAngle - asin(sphere.w / lightDistance) > acos(max(-light.offset / axisLength, -1)) {
      return 0;
    }
  }
  return dot(light.color, vec3f(1)) / (lightDistance * lightDistance + sphere.w * sphere.w + 1e-4);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&models) {
    return;
  }
  let sphere = models[id.x].sphere;
  // Sorted by descending intensity.
  var intensities = array<f32, 8>();
  var lightIds = array<u32, 8>();
  for (var index = 0u; index < arrayLength(&lights) && lights[index].range > 0; index++) {
    var intensity = estimate_intensity(lights[index], sphere);
    var lightId = index + 1;
    for (var slot = 0; slot < 8 && intensity > 0; slot++) {
      if intensity > intensities[slot] {
        let displacedIntensity = intensities[slot];
        let displacedId = lightIds[slot];
        intensities[slot] = intensity;
        lightIds[slot] = lightId;
        intensity = displacedIntensity;
        lightId = displacedId;
      }
    }
  }
  let low = vec4u(lightIds[0], lightIds[2], lightIds[4], lightIds[6]);
  let high = vec4u(lightIds[1], lightIds[3], lightIds[5], lightIds[7]);
  models[id.x].lights = low | (high << vec4u(16));
}
