// Converts the HDR scene to display color, at the display resolution.

// False for an sRGB target, which the GPU encodes automatically.
override encode: bool;

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> exposure: f32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  // Additive blending can exceed the maximum half float.
  let hdr = min(textureSample(scene, bilinear, uv), vec4f(65504));
  let color = saturate(mix(hdr.rgb, compress_highlights(hdr.rgb * exposure), hdr.a));
  let curve = select(
    1.055 * pow(color, vec3f(1 / 2.4)) - 0.055,
    color * 12.92,
    color < vec3f(0.0031308),
  );
  return vec4f(select(color, curve, encode), 1);
}

// Colors up to `knee` are unchanged. Brighter colors keep their hue and desaturate toward white.
// This is the shoulder of the Khronos PBR Neutral curve, without its toe.
fn compress_highlights(color: vec3f) -> vec3f {
  const knee = 0.8;
  const headroom = 1 - knee;
  let peak = max(max(color.r, color.g), max(color.b, knee));
  let compressedPeak = 1 - headroom * headroom / (peak - knee + headroom);
  return mix(
    vec3f(compressedPeak),
    color * (compressedPeak / peak),
    1 / (0.15 * (peak - compressedPeak) + 1),
  );
}
