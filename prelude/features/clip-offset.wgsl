// Linked when a shader names `VertexOutput.clipOffset`, in the passes of the main camera.

fn pl_offset_clip(position: vec4f) -> vec4f {
  // The limit keeps the product finite.
  let offset = clamp(pl_finite(pl_vertex_output.clipOffset.xyxy).xy, vec2f(-1e4), vec2f(1e4));
  return vec4f(position.xy + offset * position.w, position.zw);
}
