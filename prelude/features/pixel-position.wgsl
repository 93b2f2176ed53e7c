// Records the pixel's world position, for features whose hooks have no such parameter.

// Every fragment stage calls this before any user code.
fn pl_view_direction(worldPos: vec3f) -> vec3f {
  pl_pixel_position = worldPos;
  return normalize(mix(pl_frame.position.xyz - worldPos, -pl_frame.forward, pl_frame.parallel));
}
