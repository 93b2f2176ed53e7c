// `model: unlit` with `blend: add`. Omits `baseColor`, whose gray default would brighten the scene.

fn pl_shade(in: SurfaceInput, out: SurfaceOutput) -> vec3f {
  return out.emission;
}
