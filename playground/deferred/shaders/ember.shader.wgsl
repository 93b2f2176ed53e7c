// Dark rock with animated emissive veins. Ray hits run this shader too, so reflections animate.
//! param fire: color = #ff4a10
//! param rock: color = #2c2428

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let p = in.objectPos * 3;
  // Noise does not repeat, so it drifts forward and then back over the 4096 seconds of `in.time`.
  let drift = min(in.time, 4096 - in.time) * 0.15;
  let field = noise3(p + drift) * 0.75 + noise3(p * 3.1) * 0.25;
  let vein = exp(-abs(field - 0.5) * 30);
  var s = surface_default();
  s.baseColor = params.rock;
  s.roughness = 0.55;
  s.emission = params.fire * vein * 2.5 + vec3f(1, 0.8, 0.1) * vein * vein * vein;
  return s;
}
