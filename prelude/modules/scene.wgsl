// The declarations that a program imports from "shaderkiln/scene".

struct SceneCamera {
  viewProjection: mat4x4f,
  // In world space, with `w` = 1.
  position: vec4f,
}

struct SceneModel {
  matrix: mat4x4f,
  // The inverse transpose of `matrix`.
  normalMatrix: mat4x4f,
}

struct SceneVarying {
  @builtin(position) position: vec4f,
  @location(0) worldPosition: vec3f,
  // In world space. Not normalized after interpolation.
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

// The standard vertex stage. `position` and `normal` are in object space.
fn sceneVertex(
  camera: SceneCamera,
  model: SceneModel,
  position: vec3f,
  normal: vec3f,
  uv: vec2f,
) -> SceneVarying {
  let world = model.matrix * vec4f(position, 1);
  let worldNormal = normalize((model.normalMatrix * vec4f(normal, 0)).xyz);
  return SceneVarying(camera.viewProjection * world, world.xyz, worldNormal, uv);
}

// Returns `model` with the object-space `matrix` applied first: an instance or a skin matrix.
fn sceneTransform(model: SceneModel, matrix: mat4x4f) -> SceneModel {
  let x = matrix[0].xyz;
  let y = matrix[1].xyz;
  let z = matrix[2].xyz;
  let det = dot(x, cross(y, z));
  // A singular matrix has no inverse, but its cofactor matrix still transforms normals.
  let basis = mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * select(1 / det, 1, det == 0);
  let translation = -matrix[3].xyz * basis;
  let normalMatrix = mat4x4f(
    vec4f(basis[0], translation.x),
    vec4f(basis[1], translation.y),
    vec4f(basis[2], translation.z),
    vec4f(0, 0, 0, 1),
  );
  return SceneModel(model.matrix * matrix, model.normalMatrix * normalMatrix);
}
