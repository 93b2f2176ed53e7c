// Bind group 0 and the vertex stage of a program without a `@vertex` entry point. The compiler
// declares `FIRST_BINDING`, which is 0 unless the program declares bindings in group 0.

@group(0) @binding(FIRST_BINDING) var<uniform> camera: SceneCamera;
@group(0) @binding(FIRST_BINDING + 1) var<uniform> model: SceneModel;

@vertex
fn single(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
) -> SceneVarying {
  return sceneVertex(camera, model, position, normal, uv);
}

// If the fragment stage does not read `model`, each instance indexes `records` instead, so that one
// draw call renders all instances.
struct Record {
  @size(256) model: SceneModel,
}

@group(0) @binding(1) var<storage> records: array<Record>;

@vertex
fn instanced(
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(7) entity: u32,
) -> SceneVarying {
  return sceneVertex(camera, records[entity].model, position, normal, uv);
}
