// The noise functions hash four lattice points at once, one per vector lane.

// Large odd multipliers that decorrelate the axes.
const pl_stride_y = 0x9e3779b1u;
const pl_stride_z = 0x85ebca77u;

const pl_max_octaves = 8;

// Returns the seeds of a cell's corners, in the order (0, 0), (1, 0), (0, 1), (1, 1).
fn pl_corners(cell: vec2f) -> vec4u {
  let index = bitcast<vec2u>(vec2i(cell));
  return index.x + index.y * pl_stride_y + vec4u(0, 1, pl_stride_y, pl_stride_y + 1);
}

fn pl_blend_corners(corners: vec4f, weight: vec2f) -> f32 {
  let edges = mix(corners.xz, corners.yw, weight.x);
  return mix(edges.x, edges.y, weight.y);
}

/// Smooth value noise in [0, 1], with a lattice spacing of 1.
fn noise1(x: f32) -> f32 {
  return noise2(vec2f(x, 0));
}

/// Smooth value noise in [0, 1], with a lattice spacing of 1.
fn noise2(p: vec2f) -> f32 {
  let cell = floor(p);
  let t = p - cell;
  return pl_blend_corners(pl_fraction(pl_pcg(pl_corners(cell))), t * t * (3 - 2 * t));
}

/// Smooth value noise in [0, 1], with a lattice spacing of 1.
fn noise3(p: vec3f) -> f32 {
  let cell = floor(p);
  let t = p - cell;
  let weight = t * t * (3 - 2 * t);
  let seeds = pl_corners(cell.xy) + bitcast<u32>(i32(cell.z)) * pl_stride_z;
  let near = pl_fraction(pl_pcg(seeds));
  let far = pl_fraction(pl_pcg(seeds + pl_stride_z));
  return pl_blend_corners(mix(near, far, weight.z), weight.xy);
}

/// Sums 1 to 8 octaves of `noise2`, in [0, 1]. A constant `octaves` costs only that many.
fn fbm2(p: vec2f, octaves: i32) -> f32 {
  var point = p;
  var amplitude = 1.0;
  // The weighted sum in `x`, and the sum of the amplitudes in `y`.
  var total = vec2f();
  for (var octave = 1; octave <= pl_max_octaves; octave++) {
    total += vec2f(noise2(point), 1) * amplitude;
    if octave >= octaves {
      break;
    }
    point = point * 2 + 17.3;
    amplitude *= 0.5;
  }
  return total.x / total.y;
}

/// Sums 1 to 8 octaves of `noise3`, in [0, 1]. A constant `octaves` costs only that many.
fn fbm3(p: vec3f, octaves: i32) -> f32 {
  var point = p;
  var amplitude = 1.0;
  var total = vec2f();
  for (var octave = 1; octave <= pl_max_octaves; octave++) {
    total += vec2f(noise3(point), 1) * amplitude;
    if octave >= octaves {
      break;
    }
    point = point * 2 + 17.3;
    amplitude *= 0.5;
  }
  return total.x / total.y;
}

/// The distances to the nearest and second-nearest feature points (one per unit cell), and the
/// nearest point's random value in [0, 1).
fn voronoi2(p: vec2f) -> vec3f {
  let cell = floor(p);
  let local = p - cell;
  let centerSeed = pl_corners(cell).x;
  var nearest = vec3f(8, 8, 0);
  // Each iteration handles one column of three cells, one cell per lane.
  for (var column = -1; column <= 1; column++) {
    let rows = vec4u(0u - pl_stride_y, 0, pl_stride_y, 0);
    let bits = pl_pcg(centerSeed + bitcast<u32>(column) + rows);
    let x = pl_fraction(bits) + (f32(column) - local.x);
    let y = pl_fraction(bits << vec4u(16)) + (vec4f(-1, 0, 1, 0) - local.y);
    let distanceSquared = x * x + y * y;
    let value = pl_fraction(pl_pcg(bits));
    nearest = pl_keep_nearest(nearest, distanceSquared.x, value.x);
    nearest = pl_keep_nearest(nearest, distanceSquared.y, value.y);
    nearest = pl_keep_nearest(nearest, distanceSquared.z, value.z);
  }
  return vec3f(sqrt(nearest.xy), nearest.z);
}

fn pl_keep_nearest(nearest: vec3f, distanceSquared: f32, value: f32) -> vec3f {
  let farther = vec3f(nearest.x, min(nearest.y, distanceSquared), nearest.z);
  return select(farther, vec3f(distanceSquared, nearest.x, value), distanceSquared < nearest.x);
}
