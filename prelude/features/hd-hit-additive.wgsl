// `blend: add` at a ray hit, which occludes nothing.

fn pl_hit_blend(color: vec4f) -> vec4f {
  return vec4f(color.rgb * color.a, 0);
}
