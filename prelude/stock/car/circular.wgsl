// Concentric grooves around `anisotropyAxis`, as from a lathe. Highlights stretch radially.

fn get_anisotropy_direction(in: SurfaceInput) -> vec3f {
  return cross(in.normal, get_tangential_direction(in));
}
