// Casts a reflection ray from each glossy pixel, and appends the hit to that object's queue.

// A bounding box with minimum `a` and maximum `b` or, if `skip` is 0, the triangle `a`, `b`, `c`.
struct BvhNode {
  a: vec3f,
  // Index of the first node after this subtree.
  skip: u32,
  b: vec3f,
  model: u32,
  c: vec3f,
  triangle: u32,
}

// The first 12 bytes are the arguments of an indirect dispatch.
struct HitCounter {
  @size(12) workgroups: atomic<u32>,
  hits: atomic<u32>,
}

// One element per pixel.
@group(0) @binding(60) var<storage, read_write> hits: array<pl_Hit>;
// One queue of pixel indices per object, each with capacity for all pixels.
@group(0) @binding(61) var<storage, read_write> queues: array<u32>;
@group(0) @binding(62) var<storage, read_write> hitCounters: array<HitCounter>;
@group(0) @binding(63) var<storage> bvh: array<BvhNode>;

const MISS = pl_Hit(vec3f(), 0, vec2f(), 0xffffffff, 0);
const MAX_ROUGHNESS = 0.3;
// The angle that one pixel subtends, multiplied by the viewport height in pixels.
const PIXEL_SPREAD = 0.6;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(depthTexture);
  let point = pl_read_gbuffer(load_gbuffer(id.xy), get_world_position(id.xy));
  if any(id.xy >= size) || is_sky(id.xy) || point.roughness > MAX_ROUGHNESS {
    return;
  }
  let origin = point.worldPos + point.normal * 0.02;
  let hit = find_nearest_hit(origin, reflect(-point.viewDir, point.normal));
  if hit.model != MISS.model {
    let pixel = id.y * size.x + id.x;
    let slot = atomicAdd(&hitCounters[hit.model].hits, 1);
    atomicMax(&hitCounters[hit.model].workgroups, slot / 64 + 1);
    queues[hit.model * size.x * size.y + slot] = pixel;
    hits[pixel] = hit;
  }
}

fn find_nearest_hit(origin: vec3f, direction: vec3f) -> pl_Hit {
  var hit = MISS;
  var tMax = 100.0;
  let invDir = 1 / select(direction, vec3f(1e-9), direction == vec3f());
  for (var index = 0u; index < arrayLength(&bvh); index++) {
    let node = bvh[index];
    if node.skip == 0 {
      let uvt = intersect_triangle(node, origin, direction);
      if all(uvt >= vec3f()) && uvt.x + uvt.y <= 1 && uvt.z < tMax {
        tMax = uvt.z;
        hit = pl_Hit(direction, 0, uvt.xy, node.model, node.triangle);
      }
    } else if !intersects_box((node.a - origin) * invDir, (node.b - origin) * invDir, tMax) {
      index = node.skip - 1;
    }
  }
  let pathLength = distance(origin, pl_frame.position.xyz) + tMax;
  hit.width = pathLength * PIXEL_SPREAD / pl_frame.resolution.y;
  return hit;
}

// Slab test. `t0` and `t1` are the ray distances to the box's minimum and maximum planes.
fn intersects_box(t0: vec3f, t1: vec3f, tMax: f32) -> bool {
  let tNear = min(t0, t1);
  let tFar = max(t0, t1);
  return max(max(tNear.x, tNear.y), max(tNear.z, 0)) <= min(min(tFar.x, tFar.y), min(tFar.z, tMax));
}

// Returns the barycentric weights of `b` and `c` at the ray-plane intersection, and its distance.
fn intersect_triangle(node: BvhNode, origin: vec3f, direction: vec3f) -> vec3f {
  let edgeB = node.b - node.a;
  let edgeC = node.c - node.a;
  let normal = cross(edgeB, edgeC);
  let offset = origin - node.a;
  let offsetCross = cross(offset, direction);
  let numerators = vec3f(dot(edgeC, offsetCross), -dot(edgeB, offsetCross), dot(normal, offset));
  return numerators / -dot(normal, direction);
}
