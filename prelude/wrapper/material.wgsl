// Bind group 1: all param blocks, and one family's textures. See `format/param-block.ts` for the
// layout. The generated code for `params`, `instance`, `globals` and `tex_*` calls these functions.

@group(1) @binding(0) var pl_texture0: texture_2d_array<f32>;
@group(1) @binding(1) var pl_texture1: texture_2d_array<f32>;
@group(1) @binding(2) var pl_texture2: texture_2d_array<f32>;
@group(1) @binding(3) var pl_texture3: texture_2d_array<f32>;
@group(1) @binding(4) var pl_texture4: texture_2d_array<f32>;
@group(1) @binding(5) var pl_texture5: texture_2d_array<f32>;
@group(1) @binding(6) var pl_sampler: sampler;
@group(1) @binding(7) var pl_texture7: texture_2d_array<f32>;
@group(1) @binding(8) var pl_texture8: texture_2d_array<f32>;
// Unsigned integers, because a float load may flush a small integer's bits to zero as a subnormal.
@group(1) @binding(9) var<storage> pl_rows: array<vec4u>;

// An entry point sets `pl_row` and `pl_floats` before it calls user code.
// The offset of the material's param block in `pl_rows`.
var<private> pl_row: u32;
// The first four floats of the entity's `instance` params.
var<private> pl_floats: vec4f;

const pl_head_length = 4u;

fn pl_row_head(index: u32) -> vec4f {
  return bitcast<vec4f>(pl_rows[pl_row + index]);
}

// Returns the 16 bytes at `index` in the param block, counted from the end of its header.
fn pl_words(index: u32) -> vec4u {
  return pl_rows[pl_row + pl_head_length + index];
}

fn pl_param(index: u32) -> vec4f {
  return bitcast<vec4f>(pl_words(index));
}

// Returns the 16 bytes at `index` in the global that starts at `address`.
fn pl_global_words(address: u32, index: u32) -> vec4u {
  return pl_rows[address + index];
}

fn pl_global(address: u32, index: u32) -> vec4f {
  return bitcast<vec4f>(pl_global_words(address, index));
}

// Returns the floats from `4 * (index + 1)` on of the entity's `instance` params.
fn pl_more_floats(index: u32) -> vec4f {
  return vec4f();
}

// Returns the texture array index of `layer` in `slot`. An out-of-range `layer` clamps to the last.
fn pl_layer(slot: u32, layer: u32) -> u32 {
  return (slot & 0xffff) + min(layer, pl_layers(slot) - 1);
}

fn pl_layers(slot: u32) -> u32 {
  return slot >> 16;
}

// `format/samplers.ts` finds the functions that read `pl_sampler` by the prefix of their names.
fn pl_sample(image: texture_2d_array<f32>, layer: u32, uv: vec2f) -> vec4f {
  return textureSample(image, pl_sampler, uv, layer);
}

fn pl_sample_lod(image: texture_2d_array<f32>, layer: u32, uv: vec2f, lod: f32) -> vec4f {
  return textureSampleLevel(image, pl_sampler, uv, layer, lod);
}

fn pl_sample_grad(
  image: texture_2d_array<f32>,
  layer: u32,
  uv: vec2f,
  ddx: vec2f,
  ddy: vec2f,
) -> vec4f {
  return textureSampleGrad(image, pl_sampler, uv, layer, ddx, ddy);
}

fn pl_load(image: texture_2d_array<f32>, layer: u32, texel: vec2i) -> vec4f {
  let last = vec2i(textureDimensions(image)) - 1;
  return textureLoad(image, clamp(texel, vec2i(), last), layer, 0);
}
