// One G-buffer pixel: four targets, each with a WebGPU render target cost of 8 bytes.

struct pl_GBuffer {
  // The base color in `rgb`, and ambient occlusion in `a`.
  @location(0) albedo: vec4f,
  // The world-space normal in `xyz`, and roughness in `w`.
  @location(1) normal: vec4f,
  // The emission and unlit color in `rgb`, and the tonemap weight in `a`.
  @location(2) glow: vec4f,
  // Packed unorm8. `x`: metallic, specular, transmission and the lit flag. `y`: `pl_lobes()`.
  @location(3) finish: vec2u,
}

// Set when shading calls `pl_direct`, so it stays false for an unlit surface.
var<private> pl_wants_light: bool;

// With the `hd-gbuffer` feature, `pl_shade` adds no lighting and returns only the emission.
fn pl_write_gbuffer(in: SurfaceInput, out: SurfaceOutput) -> pl_GBuffer {
  let emission = pl_guard_color(vec4f(pl_shade(in, out), pl_tonemapped()));
  let materialParams = vec4f(out.metallic, out.specular, out.transmission, f32(pl_wants_light));
  return pl_GBuffer(
    vec4f(out.baseColor, out.ao),
    vec4f(pl_shade_point(in, out).normal, out.roughness),
    emission,
    vec2u(pack4x8unorm(materialParams), pack4x8unorm(vec4f(pl_lobes(), 0))),
  );
}

// The number of low bits for the entity index in a visibility texel's `x`. The rest hold the batch.
const pl_model_bits = 20u;

// Converts a screen `uv` (top-left origin) to clip-space X and Y.
fn pl_clip_of(uv: vec2f) -> vec2f {
  return vec2f(uv.x * 2 - 1, 1 - uv.y * 2);
}
