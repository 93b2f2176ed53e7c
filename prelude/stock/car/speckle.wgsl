// The flakes of the `lite` variant: view-independent noise, and the averaged specular lobe.

fn find_flake(in: SurfaceInput) -> pl_Flake {
  return pl_Flake(in.normal, AVERAGE_FLAKE_ROUGHNESS, params.flakeDensity);
}

fn apply_flake_speckle(color: vec3f, in: SurfaceInput, flake: pl_Flake) -> vec3f {
  let noise = hash33(floor(in.objectPos / params.flakeSize + GRID_OFFSET)).x - 0.5;
  let fade = saturate(2 - get_pixel_footprint(in) / params.flakeSize);
  return color * (1 + noise * fade * flake.share * params.flakeSparkle);
}
