// Metal flakes under the coat. Object space is divided into cells, some with a tilted microfacet.

//! param flakeColor: color = (1, 1, 1) [0, 1] // The specular color of the flakes.
//! param flakeDensity: f32 = 0.5 [0, 1] // The fraction of the paint that contains flakes.
//! param flakeSize: f32 = 0.001 [0.00001, 1] // The width of a flake, in object-space meters.
//! param flakeSparkle: f32 = 0.5 [0, 1] // 0 is a uniform highlight, and 1 is separate glints.

// The fraction of incident light that flakes reflect, after absorption by the pigment.
const FLAKE_REFLECTANCE = 0.16;
// The roughness of a single flake, and of the average of many flakes in one pixel.
const SINGLE_FLAKE_ROUGHNESS = 0.2;
const AVERAGE_FLAKE_ROUGHNESS = 0.5;
// In cells. A flat panel at a round coordinate would otherwise lie on a cell boundary and flicker.
const GRID_OFFSET = 0.37;

// Subpixel flakes would alias. The cell size doubles until a cell is about one pixel wide,
// with a stochastic transition between levels. Larger cells average more flakes, so contrast drops.
fn find_flake(in: SurfaceInput) -> pl_Flake {
  let level = log2(max(get_pixel_footprint(in) / (2 * params.flakeSize), 1));
  let cell = floor(in.objectPos / (params.flakeSize * exp2(floor(level))) + GRID_OFFSET);
  let parent = floor(cell / 2) + 0.5;
  let tilt = hash33(select(cell, parent, hash33(parent + 0.25).x < fract(level)));
  // A fourth random value, from the low bits of the first.
  let isFlake = f32(fract(tilt.x * 4096) < params.flakeDensity);
  let contrast = sqrt(params.flakeSparkle) * exp2(-0.25 * level);
  return pl_Flake(
    tilt_normal(in.normal, (tilt - 0.5) * contrast),
    mix(AVERAGE_FLAKE_ROUGHNESS, SINGLE_FLAKE_ROUGHNESS, contrast),
    mix(params.flakeDensity, isFlake, contrast),
  );
}

// Approximates ambient lighting: a flake tilted toward the camera is brighter than the paint.
fn apply_flake_speckle(color: vec3f, in: SurfaceInput, flake: pl_Flake) -> vec3f {
  return color * (1 + flake.share * dot(flake.normal - in.normal, in.viewDir));
}

fn shade_flakes(directions: mat3x3f) -> vec3f {
  let flake = pl_finish.flake;
  // The light and view cosines are fixed at 1, or flakes at the silhouette would be too bright.
  let lobe = pl_ggx(vec3f(1, 1, saturate(dot(flake.normal, directions[2]))), flake.roughness);
  return params.flakeColor * (lobe * flake.share * FLAKE_REFLECTANCE);
}
