// The joint matrices of a `skinnedMesh()`, for a program's vertex stage.

// Returns the object-space matrix that transforms from the bind pose to the current pose of `joint`.
fn sceneJointMatrix(joint: u32) -> mat4x4f {
  return pl_joints[pl_models[pl_model].firstJoint + joint];
}

// Returns the weighted sum of four joint matrices. Pass it to `sceneTransform()`.
fn sceneSkinMatrix(joints: vec4u, weights: vec4f) -> mat4x4f {
  return pl_skin_matrix(joints, weights);
}
