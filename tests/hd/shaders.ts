/** Helpers that create surface shaders, and the test host's WGSL. */

import { compileShader } from "../../compiler/index.ts";
import { compileRecord, defineFamilyFromRecord } from "../support/records.ts";
import { createSurfaceShader, formatHeader } from "../support/shaders.ts";

export const SIZE = 64;

/** `header` is a `;`-separated list of header lines. `body` sets the members of `s`. */
export const createShaderSource = (header: string, body = "", declarations = "") =>
  createSurfaceShader(body, formatHeader(header) + declarations);

export const compileTestShader = (source: string, profile = "hd") =>
  compileShader(source, { file: "test.shader.wgsl", targets: ["desktop"], profile });

export const createTestFamily = (source: string, profile = "hd") =>
  defineFamilyFromRecord(compileRecord(source, "test", { profile }));

export const LIGHTING_WGSL = `
@group(0) @binding(40) var albedo: texture_2d<f32>;
@group(0) @binding(41) var normal: texture_2d<f32>;
@group(0) @binding(42) var glow: texture_2d<f32>;
@group(0) @binding(43) var finish: texture_2d<u32>;
@group(0) @binding(44) var depths: texture_depth_2d;
@fragment fn main(corner: pl_Corner) -> @location(0) vec4f {
  let at = vec2u(corner.position.xy);
  let depth = textureLoad(depths, at, 0);
  let texels = pl_GBuffer(textureLoad(albedo, at, 0), textureLoad(normal, at, 0), textureLoad(glow, at, 0), textureLoad(finish, at, 0).xy);
  return select(pl_light_gbuffer(texels, pl_world_position(corner.uv, depth)), vec4f(), depth == 1);
}`;

export const COVERAGE_WGSL = `
@group(0) @binding(40) var depths: texture_depth_2d;
@fragment fn main(corner: pl_Corner) -> @location(0) vec4f {
  return vec4f(f32(textureLoad(depths, vec2u(corner.position.xy), 0) < 1));
}`;

export const OIT_RESOLVE_WGSL = `
@group(0) @binding(40) var weighted: texture_2d<f32>;
@group(0) @binding(41) var revealed: texture_2d<f32>;
@fragment fn main(corner: pl_Corner) -> @location(0) vec4f {
  let at = vec2u(corner.position.xy);
  return pl_resolve_oit(textureLoad(weighted, at, 0), textureLoad(revealed, at, 0).r);
}`;

export const VISIBILITY_WGSL = `
@group(0) @binding(30) var<storage> floats: array<f32>;
@group(0) @binding(31) var<storage> corners: array<u32>;
struct VertexOutput { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) texel: vec2u }
@vertex fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) model: u32) -> VertexOutput {
  let at = corners[index] * 13;
  let position = vec4f(floats[at], floats[at + 1], floats[at + 2], 1);
  return VertexOutput(pl_frame.viewProjection * pl_models[model].matrix * position, pl_visible(model + 1, model, index / 3));
}
@fragment fn main(input: VertexOutput) -> @location(0) vec2u { return input.texel; }`;

/** Intersects one ray per pixel with every triangle of entity 0. Cones widen by 1 cm per meter. */
export const RAY_CAST_WGSL = `
@group(0) @binding(40) var<storage, read_write> results: array<vec4f>;
@group(0) @binding(41) var<uniform> unproject: mat4x4f;
@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) pixel: vec3u) {
  let uv = (vec2f(pixel.xy) + 0.5) / ${SIZE};
  let far = unproject * vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0.5, 1);
  let direction = normalize(far.xyz / far.w - pl_frame.position.xyz);
  var hit = pl_Hit(direction, 0, vec2f(), 0, 0);
  var nearest = 1e9;
  pl_enter(0);
  for (var triangle = 0u; triangle < arrayLength(&pl_indices) / 3; triangle++) {
    let points = pl_place_triangle(triangle).worldPos;
    let frame = mat3x3f(points[1] - points[0], points[2] - points[0], -direction);
    let solution = (pl_frame.position.xyz - points[0]) * pl_cofactors(frame) / determinant(frame);
    if all(solution >= vec3f()) && solution.x + solution.y <= 1 && solution.z < nearest {
      nearest = solution.z;
      hit = pl_Hit(direction, nearest * 0.01, solution.xy, 0, triangle);
    }
  }
  results[pixel.y * ${SIZE} + pixel.x] = select(vec4f(), pl_shade_hit(hit), nearest < 1e9);
}`;

export const VERTEX_KERNEL_WGSL = `
@group(0) @binding(40) var<storage, read_write> results: array<vec4f>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  results[id.x] = vec4f(pl_moved_vertex(0, id.x), 1);
}`;

export const READBACK_WGSL = `
@group(0) @binding(0) var<storage, read_write> results: array<vec4f>;
@group(0) @binding(1) var image: texture_2d<f32>;
@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) pixel: vec3u) {
  results[pixel.y * ${SIZE} + pixel.x] = textureLoad(image, pixel.xy, 0);
}`;
