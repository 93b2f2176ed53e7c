// Linked when `vertex()` returns a `VertexOutput`.

fn pl_apply_vertex_output(varyings: pl_Varyings) -> pl_Varyings {
  var out = varyings;
  out.normal = pl_guard_direction(pl_vertex_output.normal, varyings.normal);
  out.tangent = vec4f(
    pl_rotate_tangent(varyings.tangent.xyz, varyings.normal, out.normal),
    varyings.tangent.w,
  );
  out.uv = pl_finite(pl_vertex_output.uv.xyxy).xy;
  out.color = pl_finite(pl_vertex_output.color);
  return out;
}

// Rotates `tangent` by the shortest arc from `oldNormal` to `newNormal`. Opposite normals have no
// shortest arc, and leave it unchanged.
fn pl_rotate_tangent(tangent: vec3f, oldNormal: vec3f, newNormal: vec3f) -> vec3f {
  let planar = tangent - oldNormal * dot(oldNormal, tangent);
  let scale = dot(planar, newNormal) / max(1 + dot(oldNormal, newNormal), 1e-6);
  return planar - (oldNormal + newNormal) * scale;
}
