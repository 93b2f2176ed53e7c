// `billboard: on`: object-space X, Y and Z become the main camera's right, up and back.

fn pl_orient(basis: mat3x3f) -> mat3x3f {
  let view = pl_get_camera_inverseView();
  let axes = mat3x3f(normalize(view[0].xyz), normalize(view[1].xyz), normalize(view[2].xyz));
  return pl_scale_like(axes, basis);
}
