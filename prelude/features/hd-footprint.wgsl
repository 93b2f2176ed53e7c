// For ray hits and bakes, which have no screen-space derivatives. These functions are valid in
// every shader stage.

fn pl_derive(kind: u32, value: vec4f) -> vec4f {
  return vec4f();
}

fn pl_pixel_width(x: f32) -> f32 {
  return length(pl_steps[0]);
}

fn pl_world_derivatives(worldPos: vec3f) -> mat2x3f {
  return pl_steps;
}

fn pl_sample(image: texture_2d_array<f32>, layer: u32, uv: vec2f) -> vec4f {
  let size = vec2f(textureDimensions(image));
  return pl_sample_lod(image, layer, uv, log2(pl_uv_step * max(size.x, size.y)));
}

// The step in UV says nothing about the step of a direction or a volume coordinate.
fn pl_sample_cube(image: texture_cube<f32>, axes: vec3f, direction: vec3f) -> vec4f {
  return pl_sample_cube_lod(image, axes, direction, 0);
}

fn pl_sample_volume(image: texture_3d<f32>, uvw: vec3f) -> vec4f {
  return pl_sample_volume_lod(image, uvw, 0);
}

// Overrides `tangent-frame`'s fallback: these variants supply a tangent whenever UVs define one.
fn pl_uv_tangent(varyings: pl_Varyings, normal: vec3f) -> vec4f {
  return vec4f();
}
