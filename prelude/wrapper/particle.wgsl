// The declarations that `features/sprites.wgsl` shares with a shader's vertex stage.

// The members of `pl_Sprite`. The compiler appends the shader's varyings.
struct pl_ExtendedSprite {
  @builtin(position) position: vec4f,
  @location(0) worldPos: vec3f,
  @location(1) objectPos: vec3f,
  @location(2) normal: vec3f,
  @location(3) tangent: vec4f,
  @location(4) uv: vec2f,
  @location(5) color: vec4f,
  @location(6) @interpolate(flat) model: u32,
  // The normalized age and the random value.
  @location(7) @interpolate(flat) particle: vec2f,
}

// The compiler generates these two bodies for a shader with varyings. They copy each varying from
// and to `pl_vertex_output`.
fn pl_write_sprite_varyings() -> pl_ExtendedSprite {
  return pl_ExtendedSprite();
}

fn pl_read_sprite_varyings(sprite: pl_ExtendedSprite) {}

// On a mesh, the center is the entity's position.
fn pl_particle_center() -> vec3f {
  return pl_models[pl_model].matrix[3].xyz;
}

// Returns the normalized age and the random value.
fn pl_particle_life() -> vec2f {
  return vec2f(0, pl_models[pl_model].random);
}
