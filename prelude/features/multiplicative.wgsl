// `blend: multiply`. Transparency and fog both fade the factor to 1, which changes nothing.

fn pl_compose(color: vec4f, fog: vec4f) -> vec4f {
  return vec4f(mix(vec3f(1), color.rgb, color.a * (1 - fog.a)), 1);
}
