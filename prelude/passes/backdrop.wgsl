// Draws the environment map as the background. It uses the frame's bind group 0.

struct Frame {
  viewProjection: mat4x4f,
  position: vec4f,
  forward: vec3f,
  isOrthographic: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(8) var environment: texture_cube<f32>;
@group(0) @binding(9) var trilinear: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  // The first two rows are the camera's right and up, divided by the view's half size at depth 1.
  let rows = transpose(frame.viewProjection);
  let right = rows[0].xyz / dot(rows[0].xyz, rows[0].xyz);
  let up = rows[1].xyz / dot(rows[1].xyz, rows[1].xyz);
  let offset = right * (uv.x * 2 - 1) + up * (1 - uv.y * 2);
  let ray = frame.forward + offset * (1 - frame.isOrthographic);
  return vec4f(textureSampleLevel(environment, trilinear, ray, 0).rgb, 1);
}
