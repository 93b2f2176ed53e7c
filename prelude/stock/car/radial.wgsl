// Radial grooves around `anisotropyAxis`. Highlights stretch tangentially.

//! param anisotropyAxis: vec3f = (0, 1, 0) // The axis of the pattern, through the mesh's origin.

// Values of `kind` for `pl_derive`, which unlike the builtins is valid outside fragment stages.
const DPDX = 0;
const DPDY = 3;

fn get_anisotropy_direction(in: SurfaceInput) -> vec3f {
  return get_tangential_direction(in);
}

// Converts the direction from object to world space through screen-space derivatives, which works
// for any transform. On the axis, and in a ray hit, it falls back to the tangent.
fn get_tangential_direction(in: SurfaceInput) -> vec3f {
  let objectDirection = cross(params.anisotropyAxis, in.objectPos);
  let positionDdx = pl_derive(DPDX, in.objectPos.xyzz).xyz;
  let positionDdy = pl_derive(DPDY, in.objectPos.xyzz).xyz;
  let screenDirection = cross(positionDdx, positionDdy)
    * mat2x3f(cross(objectDirection, positionDdy), cross(positionDdx, objectDirection));
  let world = mat2x3f(in.worldDdx, in.worldDdy) * screenDirection;
  let projected = world - in.normal * dot(in.normal, world);
  let maxComponent = pl_largest(abs(projected));
  return normalize(select(in.tangent.xyz, projected / maxComponent, maxComponent > 1e-30));
}
