// Renders `surface()` over the unit UV square, on a quad with white vertex color and XY = UV.
// Requires `hd-footprint`.

struct pl_Maps {
  // Alpha is the opacity.
  @location(0) baseColor: vec4f,
  // Occlusion, roughness, metallic, and specular.
  @location(1) orm: vec4f,
  // In tangent space, encoded in [0, 1].
  @location(2) normal: vec4f,
  @location(3) emission: vec4f,
}

@vertex
fn pl_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(pl_clip_of(vec2f(vec2u(index & 2, (index & 1) * 2))), 0, 1);
}

@fragment
fn pl_fragment(@builtin(position) position: vec4f) -> pl_Maps {
  pl_enter(0);
  pl_steps = mat2x3f(1, 0, 0, 0, -1, 0) * (1.0 / 1024);
  pl_uv_step = 1 / pl_frame.resolution.x;
  let uv = position.xy / pl_frame.resolution;
  let quadPosition = vec3f(uv, 0);
  let quad = pl_Varyings(
    position,
    quadPosition,
    quadPosition,
    vec3f(0, 0, 1),
    vec4f(1, 0, 0, -1),
    uv,
    vec4f(1),
    0,
  );
  let out = pl_guard_surface(surface(pl_surface_input(quad, true)));
  return pl_Maps(
    vec4f(out.baseColor, out.opacity),
    vec4f(out.ao, out.roughness, out.metallic, out.specular),
    vec4f(normalize(out.normal) * 0.5 + 0.5, 1),
    vec4f(out.emission, 1),
  );
}
