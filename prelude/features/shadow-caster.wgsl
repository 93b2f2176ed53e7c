// The shadow pass of a masked surface, which evaluates `surface()` only for its opacity.

fn pl_shade(in: SurfaceInput, out: SurfaceOutput) -> vec3f {
  return vec3f();
}

fn pl_fog(worldPos: vec3f) -> vec4f {
  return vec4f();
}
