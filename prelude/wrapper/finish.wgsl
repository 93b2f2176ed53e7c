// State that the stock car's `surface()` passes to its `light()` and `ambient()`, because
// `ShadePoint` has only one normal. Directions are normalized and in world space.

struct pl_Finish {
  // The normal of the clear coat.
  coat: vec3f,
  // The direction in which an anisotropic highlight stretches.
  stretch: vec3f,
  flake: pl_Flake,
}

struct pl_Flake {
  normal: vec3f,
  roughness: f32,
  // The fraction of the pixel that the flake covers.
  share: f32,
}

var<private> pl_finish: pl_Finish;

fn pl_keep_finish(finish: pl_Finish) {
  pl_finish = finish;
}
