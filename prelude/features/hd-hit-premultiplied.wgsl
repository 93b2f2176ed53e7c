// `blend: premultiplied` at a ray hit.

fn pl_hit_blend(color: vec4f) -> vec4f {
  return color;
}
