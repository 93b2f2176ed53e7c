// In tangent space, X points to the texture's right, Y to its top, and Z along the normal. On a
// back face, all three axes are negated.

/// The blend weights of the X, Y and Z projections for `normal`. They sum to 1.
fn triplanar_weights(normal: vec3f, sharpness: f32) -> vec3f {
  // The largest component is scaled to 1, so that no `sharpness` underflows all three to 0.
  let magnitudes = max(abs(normal), vec3f(1e-20));
  let weights = pow(
    magnitudes / max(magnitudes.x, max(magnitudes.y, magnitudes.z)),
    vec3f(sharpness),
  );
  return weights / dot(weights, vec3f(1));
}

/// Blends the samples projected along X, Y and Z by `triplanar_weights`.
fn triplanar(x: vec4f, y: vec4f, z: vec4f, weights: vec3f) -> vec4f {
  return x * weights.x + y * weights.y + z * weights.z;
}

/// Offsets `uv` for parallax: the depth is `scale` at `height` 0, and 0 at `height` 1.
/// `view` is `tangent_view(in)`.
fn parallax_uv(uv: vec2f, view: vec3f, height: f32, scale: f32) -> vec2f {
  // V increases downward, opposite to tangent-space Y.
  return uv + vec2f(-view.x, view.y) * ((1 - height) * scale / max(view.z, 0.1));
}

/// The direction to the camera, in tangent space. X and Y follow the texture on both faces.
fn tangent_view(in: SurfaceInput) -> vec3f {
  return world_to_tangent(in, in.viewDir) * select(vec3f(-1, -1, 1), vec3f(1), in.frontFacing);
}

/// Transforms a world-space `direction` to tangent space, as `SurfaceOutput.normal` expects.
fn world_to_tangent(in: SurfaceInput, direction: vec3f) -> vec3f {
  return direction * pl_tangent_frame(in);
}

/// Transforms a tangent-space `direction`, such as the result of `unpack_normal`, to world space.
fn tangent_to_world(in: SurfaceInput, direction: vec3f) -> vec3f {
  return pl_tangent_frame(in) * direction;
}

/// Decodes the tangent-space normal from a texel of a `normal` texture.
fn unpack_normal(texel: vec4f) -> vec3f {
  return normalize(texel.xyz * 2 - 1);
}

// Returns the tangent-to-world (TBN) matrix.
fn pl_tangent_frame(in: SurfaceInput) -> mat3x3f {
  return mat3x3f(in.tangent.xyz, cross(in.normal, in.tangent.xyz) * in.tangent.w, in.normal);
}
