// Exponential distance fog, with optional height falloff.

struct pl_Fog {
  color: vec3f,
  // Extinction per meter, at height 0.
  density: f32,
  // The distance from the camera at which fog starts, in meters.
  start: f32,
  // The density decreases by a factor of e per `1 / falloff` meters of height.
  falloff: f32,
}

@group(0) @binding(10) var<uniform> pl_air: pl_Fog;

fn pl_fog(worldPos: vec3f) -> vec4f {
  // An orthographic camera's rays originate on the camera plane, not at one point.
  let planePoint = worldPos - pl_frame.forward * max(pl_view_depth(worldPos), 0);
  let eye = select(pl_frame.position.xyz, planePoint, pl_frame.parallel > 0);
  let heights = clamp(vec2f(eye.y, worldPos.y) * pl_air.falloff, vec2f(-40), vec2f(40));
  let densities = exp(-heights);
  let heightDifference = heights.y - heights.x;
  // The mean density along the ray, relative to the density at height 0.
  let meanDensity = select(
    (densities.x - densities.y) / heightDifference,
    densities.x,
    abs(heightDifference) < 1e-3,
  );
  let pathLength = max(distance(eye, worldPos) - pl_air.start, 0);
  return vec4f(pl_air.color, 1 - exp(-pl_air.density * meanDensity * pathLength));
}
