// The fragment stage. It is unlit and opaque unless features override its hook functions.
//
// The output is linear HDR, premultiplied if blended. The target's alpha is the tonemap weight: 0
// bypasses tonemapping, and 1 applies it fully.

struct pl_Pixel {
  @location(0) color: vec4f,
}

@fragment
fn pl_fragment(varyings: pl_Varyings, @builtin(front_facing) isFront: bool) -> pl_Pixel {
  pl_enter(varyings.model);
  let in = pl_surface_input(varyings, isFront);
  let out = pl_guard_surface(surface(in));
  let color = pl_guard_color(vec4f(pl_shade(in, out), out.opacity));
  return pl_pixel(pl_compose(color, pl_fog(in.worldPos)), out.opacity);
}

fn pl_surface_input(varyings: pl_Varyings, isFront: bool) -> SurfaceInput {
  let side = select(-1.0, 1.0, isFront);
  let normal = normalize(varyings.normal) * side;
  let random = pl_models[pl_model].random;
  let derivatives = pl_world_derivatives(varyings.worldPos);
  return SurfaceInput(
    varyings.uv,
    varyings.uv,
    varyings.worldPos,
    varyings.objectPos,
    normal,
    pl_tangent(varyings, normal, side),
    pl_view_direction(varyings.worldPos),
    varyings.color,
    varyings.position.xy / pl_frame.resolution,
    pl_frame.time,
    isFront,
    random,
    pl_frame.wind,
    0,
    random,
    varyings.color,
    derivatives[0],
    derivatives[1],
  );
}

// `side` is -1 on a back face, where `normal` is already flipped.
fn pl_tangent(varyings: pl_Varyings, normal: vec3f, side: f32) -> vec4f {
  return vec4f();
}

fn pl_world_derivatives(worldPos: vec3f) -> mat2x3f {
  return mat2x3f();
}

fn pl_depth_behind(in: SurfaceInput) -> f32 {
  return 1000;
}

// Returns the outgoing radiance toward the camera.
fn pl_shade(in: SurfaceInput, out: SurfaceOutput) -> vec3f {
  return out.baseColor + out.emission;
}

// Returns the fog color in `rgb`, and the fog opacity in `a`.
fn pl_fog(worldPos: vec3f) -> vec4f {
  return vec4f();
}

// Returns the source color for blending. `color` has straight alpha.
fn pl_compose(color: vec4f, fog: vec4f) -> vec4f {
  return vec4f(mix(color.rgb, fog.rgb, fog.a), pl_tonemapped());
}

fn pl_tonemapped() -> f32 {
  return 1;
}

fn pl_pixel(color: vec4f, opacity: f32) -> pl_Pixel {
  return pl_Pixel(color);
}
