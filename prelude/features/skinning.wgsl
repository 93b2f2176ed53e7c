// Linear blend skinning, with up to four joints per vertex.

struct pl_Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) tangent: vec4f,
  @location(3) uv: vec2f,
  @location(4) joints: vec4u,
  @location(5) weights: vec4f,
  @location(6) color: vec4f,
  @location(7) model: u32,
}

fn pl_pose(bindPose: pl_Vertex) -> pl_Vertex {
  let skinMatrix = pl_skin_matrix(bindPose.joints, bindPose.weights);
  let basis = pl_axes(skinMatrix);
  var skinned = bindPose;
  skinned.position = (skinMatrix * vec4f(bindPose.position, 1)).xyz;
  // A joint with scale 0, which games use to hide a limb, produces a zero-length normal.
  let normal = pl_cofactors(basis) * bindPose.normal;
  skinned.normal = select(bindPose.normal, normal, dot(normal, normal) > 0);
  skinned.tangent = vec4f(basis * bindPose.tangent.xyz, bindPose.tangent.w);
  return skinned;
}
