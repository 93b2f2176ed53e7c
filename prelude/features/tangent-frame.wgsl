// Linked when a shader reads the tangent or sets a normal. On a front face, the tangent points to
// the texture's right and the bitangent to its top. A back face negates all three axes, as in glTF,
// so a bump on one side is a dent on the other.

fn pl_place_tangent(tangent: vec4f, basis: mat3x3f, handedness: f32) -> vec4f {
  return vec4f(basis * tangent.xyz, tangent.w * handedness);
}

fn pl_tangent(varyings: pl_Varyings, normal: vec3f, side: f32) -> vec4f {
  let vertexTangent = vec4f(varyings.tangent.xyz, varyings.tangent.w * side);
  let tangent = select(pl_uv_tangent(varyings, normal), vertexTangent, vertexTangent.w != 0);
  let projected = tangent.xyz - normal * dot(normal, tangent.xyz);
  // If the mesh has neither tangents nor UVs, any direction orthogonal to `normal` is valid.
  let fallback = cross(select(vec3f(0, 1, 0), vec3f(0, 0, -1), abs(normal.y) > 0.999), normal);
  let maxComponent = pl_largest(abs(projected));
  return vec4f(
    normalize(select(fallback, projected / maxComponent, maxComponent > 1e-30)) * side,
    select(1.0, -1.0, tangent.w < 0),
  );
}

// Returns the unnormalized direction of increasing U, from screen-space derivatives.
fn pl_uv_tangent(varyings: pl_Varyings, normal: vec3f) -> vec4f {
  let positionDdx = dpdx(varyings.worldPos);
  let positionDdy = dpdy(varyings.worldPos);
  let uvDdx = dpdx(varyings.uv);
  let uvDdy = dpdy(varyings.uv);
  let uvSign = sign(uvDdx.x * uvDdy.y - uvDdx.y * uvDdy.x);
  let handedness = uvSign * dot(normal, cross(positionDdy, positionDdx));
  return vec4f((positionDdx * uvDdy.y - positionDdy * uvDdx.y) * uvSign, handedness);
}

fn pl_shading_normal(in: SurfaceInput, normal: vec3f) -> vec3f {
  return normalize(pl_tangent_frame(in) * normal);
}
