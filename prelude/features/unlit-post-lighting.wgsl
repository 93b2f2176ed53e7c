// `postLighting: on`, in a material whose base is unlit although its shader is not.

fn pl_shade(in: SurfaceInput, out: SurfaceOutput) -> vec3f {
  return post_lighting(in, pl_guard_color(vec4f(out.baseColor + out.emission, 1)).rgb);
}
