// For a `lit` surface that names `clearcoat`, `clearcoatRoughness` or `sheen`.

fn pl_lobes() -> vec3f {
  return select(pl_surface_lobes, pl_row_head(0).yzw, pl_surface_lobes < vec3f());
}
