// The joint matrices, which only a renderer with skinning binds.

// Each matrix transforms from the bind pose to the current pose, in object space.
@group(0) @binding(3) var<storage> pl_joints: array<mat4x4f>;

// Blends four joint matrices of the entity being drawn.
fn pl_skin_matrix(joints: vec4u, weights: vec4f) -> mat4x4f {
  let indices = joints + pl_models[pl_model].firstJoint;
  return pl_joints[indices.x] * weights.x
    + pl_joints[indices.y] * weights.y
    + pl_joints[indices.z] * weights.z
    + pl_joints[indices.w] * weights.w;
}
