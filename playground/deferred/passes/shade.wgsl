// Shades the ray hits of one object. Appended to each shader's code and compiled once per shader.

@group(0) @binding(60) var<storage> hits: array<pl_Hit>;
@group(0) @binding(61) var<storage> queues: array<u32>;
// `w` is the object's hit count.
@group(0) @binding(62) var<storage> hitCounters: array<vec4u>;
@group(0) @binding(63) var<uniform> modelIndex: u32;
@group(0) @binding(64) var reflections: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < hitCounters[modelIndex].w {
    let size = textureDimensions(reflections);
    let pixel = queues[modelIndex * size.x * size.y + id.x];
    textureStore(reflections, vec2u(pixel % size.x, pixel / size.x), pl_shade_hit(hits[pixel]));
  }
}
