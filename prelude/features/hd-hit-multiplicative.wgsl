// `blend: multiply` at a ray hit. A ray has one transmittance, so the surface occludes it by the
// mean of what its channels absorb.

fn pl_hit_blend(color: vec4f) -> vec4f {
  return vec4f(vec3f(), color.a * (1 - saturate(dot(color.rgb, vec3f(1.0 / 3)))));
}
