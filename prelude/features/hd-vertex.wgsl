// Exposes `vertex()` to the host's compute shader, which refits its acceleration structure.

// Returns the world position of vertex `index` of `pl_vertices`, matching the raster passes.
fn pl_moved_vertex(model: u32, index: u32) -> vec3f {
  pl_enter(model);
  return pl_place_vertex(index).worldPos;
}
