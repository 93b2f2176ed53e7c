// `blend: add`. Fog only attenuates the color: the destination already includes the fog color.

fn pl_compose(color: vec4f, fog: vec4f) -> vec4f {
  let added = color.rgb * (color.a * (1 - fog.a));
  // Alpha is the weight of this surface's `tonemap` setting, and increases with brightness.
  return vec4f(added, saturate(4 * pl_largest(added)));
}
