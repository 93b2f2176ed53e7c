// The bindings and sampling functions of `cube(...)` and `volume(...)` slots. A slot uses one of the
// three declarations of its binding.

@group(1) @binding(0) var pl_texture0_cube: texture_cube<f32>;
@group(1) @binding(1) var pl_texture1_cube: texture_cube<f32>;
@group(1) @binding(2) var pl_texture2_cube: texture_cube<f32>;
@group(1) @binding(3) var pl_texture3_cube: texture_cube<f32>;
@group(1) @binding(4) var pl_texture4_cube: texture_cube<f32>;
@group(1) @binding(5) var pl_texture5_cube: texture_cube<f32>;

@group(1) @binding(0) var pl_texture0_volume: texture_3d<f32>;
@group(1) @binding(1) var pl_texture1_volume: texture_3d<f32>;
@group(1) @binding(2) var pl_texture2_volume: texture_3d<f32>;
@group(1) @binding(3) var pl_texture3_volume: texture_3d<f32>;
@group(1) @binding(4) var pl_texture4_volume: texture_3d<f32>;
@group(1) @binding(5) var pl_texture5_volume: texture_3d<f32>;

// WebGPU's cube faces are left-handed, so images of a right-handed world are read with X negated.
// A cube slot's word is the `f32` that multiplies X.
fn pl_cube_axes(slot: u32) -> vec3f {
  return vec3f(bitcast<f32>(slot), 1, 1);
}

fn pl_sample_cube(image: texture_cube<f32>, axes: vec3f, direction: vec3f) -> vec4f {
  return textureSample(image, pl_sampler, direction * axes);
}

fn pl_sample_cube_lod(image: texture_cube<f32>, axes: vec3f, direction: vec3f, lod: f32) -> vec4f {
  return textureSampleLevel(image, pl_sampler, direction * axes, lod);
}

fn pl_sample_cube_grad(
  image: texture_cube<f32>,
  axes: vec3f,
  direction: vec3f,
  ddx: vec3f,
  ddy: vec3f,
) -> vec4f {
  return textureSampleGrad(image, pl_sampler, direction * axes, ddx * axes, ddy * axes);
}

fn pl_sample_volume(image: texture_3d<f32>, uvw: vec3f) -> vec4f {
  return textureSample(image, pl_sampler, uvw);
}

fn pl_sample_volume_lod(image: texture_3d<f32>, uvw: vec3f, lod: f32) -> vec4f {
  return textureSampleLevel(image, pl_sampler, uvw, lod);
}

fn pl_sample_volume_grad(image: texture_3d<f32>, uvw: vec3f, ddx: vec3f, ddy: vec3f) -> vec4f {
  return textureSampleGrad(image, pl_sampler, uvw, ddx, ddy);
}

fn pl_load_volume(image: texture_3d<f32>, texel: vec3i) -> vec4f {
  let last = vec3i(textureDimensions(image)) - 1;
  return textureLoad(image, clamp(texel, vec3i(), last), 0);
}
