// `billboard: y`: object-space Y stays upright, and Z turns toward the main camera's view plane.

fn pl_orient(basis: mat3x3f) -> mat3x3f {
  let view = pl_get_camera_inverseView();
  let level = normalize(view[2].xyz).xz;
  // A camera that looks straight up or down has no horizontal direction, but its right axis does.
  let back = normalize(select(vec2f(-view[0].z, view[0].x), level, dot(level, level) > 1e-8));
  return pl_scale_like(mat3x3f(back.y, 0, -back.x, 0, 1, 0, back.x, 0, back.y), basis);
}
