// Calls the user's `vertex()`. Clamps the offset's length to `bounds`, which culling relies on.

fn pl_displace(varyings: pl_Varyings) -> vec3f {
  let in = VertexInput(
    varyings.objectPos,
    varyings.worldPos,
    varyings.normal,
    varyings.uv,
    varyings.color,
    pl_models[pl_model].matrix[3].xyz,
    pl_frame.time,
    pl_frame.wind,
    pl_frame.position.xyz,
  );
  let offset = pl_finite(vertex(in).xyzz).xyz;
  // Divides by the largest component first, so that `length()` cannot overflow.
  let maxComponent = max(pl_largest(abs(offset)), 1e-20);
  let direction = offset / maxComponent;
  return varyings.worldPos + direction * min(maxComponent, pl_bounds() / max(length(direction), 1));
}
