// Distance fog in the horizon color, which hides the edge of the floor.

fn pl_fog(worldPos: vec3f) -> vec4f {
  return vec4f(0.6, 0.27, 0.2, pow(smoothstep(3, 20, length(worldPos.xz)), 2));
}
