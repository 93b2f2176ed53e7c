// Generates the cube map that features/environment-map.wgsl samples: `project_panorama` converts an
// equirectangular image to a cube map, and `prefilter_level` renders one mip level from a cube map.

@group(0) @binding(0) var<uniform> settings: BakeSettings;
@group(0) @binding(1) var panorama: texture_2d<f32>;
@group(0) @binding(2) var cube: texture_cube<f32>;
@group(0) @binding(3) var trilinear: sampler;

struct BakeSettings {
  intensity: f32,
  roughness: f32,
  // For `project_panorama`, the sample count per texel axis.
  samples: f32,
  // 1 if `panorama` holds sRGB-encoded color that its format does not decode.
  isEncoded: f32,
  face: f32,
}

const TAU = 6.2831853;

// Returns the direction through `uv` on the cube face `settings.face`.
fn get_direction(uv: vec2f) -> vec3f {
  let face = u32(settings.face);
  let p = uv * 2 - 1;
  let side = select(1.0, -1.0, face % 2 == 1);
  var axes = array(
    vec3f(side, -p.y, -p.x * side),
    vec3f(p.x, side, p.y * side),
    vec3f(p.x * side, -p.y, side),
  );
  return normalize(axes[face / 2]);
}

fn load_linear_color(texel: vec2i) -> vec3f {
  let color = textureLoad(panorama, texel, 0).rgb;
  if settings.isEncoded == 0 {
    return color;
  }
  return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// Filters manually, because 32-bit float textures are not filterable. The image center faces -Z.
fn sample_panorama(direction: vec3f) -> vec3f {
  let size = vec2i(textureDimensions(panorama));
  let uv = vec2f(
    atan2(direction.x, -direction.z) / TAU + 0.5,
    acos(clamp(direction.y, -1, 1)) * 2 / TAU,
  );
  let point = uv * vec2f(size) - 0.5;
  var total = vec3f();
  for (var corner = 0; corner < 4; corner++) {
    let texel = vec2i(floor(point)) + vec2i(corner % 2, corner / 2);
    let weights = 1 - abs(point - vec2f(texel));
    let wrapped = vec2i((texel.x + size.x) % size.x, clamp(texel.y, 0, size.y - 1));
    total += load_linear_color(wrapped) * weights.x * weights.y;
  }
  return total;
}

@fragment
fn project_panorama(@location(0) uv: vec2f) -> @location(0) vec4f {
  let texel = fwidth(uv);
  var total = vec4f();
  for (var y = 0.5; y < settings.samples; y += 1) {
    for (var x = 0.5; x < settings.samples; x += 1) {
      total += vec4f(
        sample_panorama(get_direction(uv + (vec2f(x, y) / settings.samples - 0.5) * texel)),
        1,
      );
    }
  }
  return clamp(total * (settings.intensity / total.a), vec4f(), vec4f(65504));
}

// Filtered importance sampling of the GGX lobe: each sample reads the mip level whose texels match
// its solid angle, so a small, bright light causes no fireflies.
@fragment
fn prefilter_level(@location(0) uv: vec2f) -> @location(0) vec4f {
  let normal = get_direction(uv);
  let tangent = normalize(
    cross(normal, select(vec3f(0, 1, 0), vec3f(1, 0, 0), abs(normal.y) > 0.9)),
  );
  let frame = mat3x3f(tangent, cross(normal, tangent), normal);
  let alpha = settings.roughness * settings.roughness;
  let size = f32(textureDimensions(cube).x);
  var total = vec4f();
  for (var index = 0.5; index < settings.samples; index += 1) {
    let fraction = index / settings.samples;
    let denominator = mix(1, alpha * alpha, fraction);
    let cosineSquared = (1 - fraction) / denominator;
    // The golden angle distributes the samples evenly around the normal.
    let azimuth = index * 2.3999632;
    let halfVector = vec3f(
      vec2f(cos(azimuth), sin(azimuth)) * sqrt(saturate(1 - cosineSquared)),
      sqrt(cosineSquared),
    );
    let light = reflect(vec3f(0, 0, -1), halfVector);
    let footprint = alpha / denominator * size * sqrt(6 / settings.samples);
    let color = textureSampleLevel(cube, trilinear, frame * light, log2(max(footprint, 1)));
    total += vec4f(color.rgb, 1) * max(light.z, 0);
  }
  return total / total.a;
}
