// Island terrain, colored by height: sand near the water, turf above it, rock on the volcano.
//! model: stylized
//! param sand: color = #f5dda0
//! param turf: color = #6cb83f
//! param rock: color = #75606a
//! param shade: color = #d9d0ff // Tints the ambient light, and therefore the shadows.

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let patches = noise2(in.worldPos.xz * 0.9);
  let height = in.worldPos.y + (patches - 0.5) * 0.16;
  let sand = params.sand * mix(0.78, 1, smoothstep(0.05, 0.22, height));
  let turf = params.turf * mix(0.88, 1.06, aa_step(0.55, patches));
  let rock = params.rock * (0.8 + 0.2 * aa_step(0, sin(height * 11 + patches * 4)));
  let lowland = mix(sand, turf, aa_step(0.52, height));

  var s = surface_default();
  s.baseColor = mix(lowland, rock, aa_step(1.2, height + patches * 0.1));
  return s;
}

fn light(p: ShadePoint, l: Light) -> vec3f {
  return p.baseColor * l.color * l.shadow * smoothstep(0, 0.9, dot(p.normal, l.direction)) * 0.7;
}

fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f {
  return p.baseColor * irradiance * params.shade;
}
