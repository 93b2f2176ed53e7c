// Draws any material's fallback surface, with the shading model and the blend mode read from its
// param block. Its lighting is diffuse only, so that it compiles quickly.

// The indices in `BLEND_MODES` of `format/render-state.ts`.
const pl_alpha_mode = 2.0;
const pl_add_mode = 3.0;
const pl_premultiplied_mode = 4.0;
const pl_multiply_mode = 5.0;

fn pl_shade(in: SurfaceInput, out: SurfaceOutput) -> vec3f {
  let modeAndUnlit = pl_row_head(3).yz;
  let sunlight = pl_frame.sunColor * saturate(dot(in.normal, pl_frame.sunDirection));
  let irradiance = sunlight + mix(pl_frame.ground, pl_frame.sky, in.normal.y * 0.5 + 0.5);
  // An unlit additive surface omits `baseColor`, as in `emission-only`.
  let unlitWeight = vec3f(f32(modeAndUnlit.x != pl_add_mode));
  return out.baseColor * mix(irradiance, unlitWeight, modeAndUnlit.y) + out.emission;
}

// Premultiplied blending adds where the source alpha is 0, and multiplies by a gray where the
// source color is 0.
fn pl_compose(color: vec4f, fog: vec4f) -> vec4f {
  let mode = pl_row_head(3).y;
  let opacity = select(color.a, 1, mode < pl_alpha_mode);
  let coverage = select(opacity, 0, mode == pl_add_mode);
  if mode == pl_multiply_mode {
    return vec4f(vec3f(), saturate(1 - luminance(color.rgb)) * opacity * (1 - fog.a));
  }
  let premultiplied = color.rgb * select(opacity, 1, mode == pl_premultiplied_mode);
  return vec4f(mix(premultiplied, fog.rgb * coverage, fog.a), coverage);
}
