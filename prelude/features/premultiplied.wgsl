// `blend: premultiplied`. The color already includes the opacity, so it can exceed it and add light.

fn pl_compose(color: vec4f, fog: vec4f) -> vec4f {
  // The destination supplies the fog color for the fraction that the surface does not cover.
  return vec4f(mix(color.rgb, fog.rgb * color.a, fog.a), color.a);
}
