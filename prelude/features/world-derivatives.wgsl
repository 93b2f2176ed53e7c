// Linked when a shader references `worldDdx` or `worldDdy`.

fn pl_world_derivatives(worldPos: vec3f) -> mat2x3f {
  return mat2x3f(dpdx(worldPos), dpdy(worldPos));
}
