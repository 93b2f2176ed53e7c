// The bloom passes: `downsample` halves an image's size, and `upsample` doubles it.

struct Filter {
  // Brightness below this value is removed.
  threshold: f32,
  gain: f32,
  // Limits the contribution of a very bright pixel, and keeps the sum of all levels finite.
  maxBrightness: f32,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> settings: Filter;

// The four center texels have the same total weight as the sixteen texels of the diagonal taps,
// which prevents flicker on small moving lights.
@fragment
fn downsample(@location(0) uv: vec2f) -> @location(0) vec4f {
  let step = get_texel_size();
  let diagonal = vec2f(step.x, -step.y);
  let cornerSum = sample_thresholded(uv + step) + sample_thresholded(uv - step)
    + sample_thresholded(uv + diagonal) + sample_thresholded(uv - diagonal);
  return vec4f((sample_thresholded(uv) / 2 + cornerSum / 8) * settings.gain, 1);
}

// Four bilinear taps form a tent filter, which removes the smaller image's block artifacts.
@fragment
fn upsample(@location(0) uv: vec2f) -> @location(0) vec4f {
  let step = get_texel_size() * 0.75;
  let diagonal = vec2f(step.x, -step.y);
  return vec4f(
    (sample_image(uv + step) + sample_image(uv - step)
      + sample_image(uv + diagonal) + sample_image(uv - diagonal)) / 4,
    1,
  );
}

// Scales all three channels equally, to preserve hue.
fn sample_thresholded(uv: vec2f) -> vec3f {
  let color = min(sample_image(uv), vec3f(65504));
  let peak = max(max(color.r, color.g), max(color.b, 1e-6));
  return color * (clamp(peak - settings.threshold, 0, settings.maxBrightness) / peak);
}

fn sample_image(uv: vec2f) -> vec3f {
  return textureSampleLevel(image, bilinear, uv, 0).rgb;
}

fn get_texel_size() -> vec2f {
  return 1 / vec2f(textureDimensions(image));
}
