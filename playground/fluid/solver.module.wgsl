// An incompressible fluid on a grid. A frame runs the entry points in the order of this file.
// Positions are in cells, with y down, and velocities are in cells per second.

// Adds dye, and pulls the fluid toward its own velocity.
struct Emitter {
  position: vec2f,
  velocity: vec2f,
  color: vec3f,
  radius: f32,
}

struct Step {
  deltaTime: f32,
  // The strength of the force that restores the eddies which advection smooths out.
  vorticity: f32,
  emitterCount: u32,
  emitters: array<Emitter, 4>,
}

struct Cell {
  curl: f32,
  divergence: f32,
  pressure: f32,
}

// Rates per second.
const VELOCITY_DECAY = 0.25;
const DYE_DECAY = 0.3;
const EMISSION_RATE = 30.0;

// The fraction of a step's pressure that is the next step's first estimate.
const PRESSURE_RETENTION = 0.9;
// Between 1 and 2. Overshooting each update makes the pressure converge in fewer iterations.
const OVER_RELAXATION = 1.5;

const X = vec2i(1, 0);
const Y = vec2i(0, 1);

// The color of the checkerboard that `relaxPressure` updates: 0 or 1.
override parity: u32;

@group(0) @binding(0) var<uniform> frame: Step;
@group(0) @binding(1) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var velocity: texture_2d<f32>;
@group(0) @binding(4) var dye: texture_2d<f32>;
@group(0) @binding(5) var output: texture_storage_2d<rgba16float, write>;

fn getGridSize() -> vec2i {
  return vec2i(textureDimensions(velocity));
}

fn isInGrid(cell: vec2i) -> bool {
  return all(cell >= vec2i(0)) && all(cell < getGridSize());
}

// Outside the grid, returns the index of the nearest cell, so no pressure gradient crosses a wall.
fn getCellIndex(cell: vec2i) -> i32 {
  let size = getGridSize();
  let nearest = clamp(cell, vec2i(0), size - 1);
  return nearest.y * size.x + nearest.x;
}

// The walls do not move.
fn loadVelocity(cell: vec2i) -> vec2f {
  return select(vec2f(0), textureLoad(velocity, cell, 0).xy, isInGrid(cell));
}

// Returns the value of `field` that the flow carries to `position` in this step.
fn sampleUpstream(field: texture_2d<f32>, position: vec2f) -> vec4f {
  let size = vec2f(getGridSize());
  let flow = textureSampleLevel(velocity, bilinear, position / size, 0).xy;
  return textureSampleLevel(field, bilinear, (position - flow * frame.deltaTime) / size, 0);
}

// Returns the fraction of the fluid at `position` that `emitter` replaces in this step.
fn getEmission(emitter: Emitter, position: vec2f) -> f32 {
  let offset = (position - emitter.position) / emitter.radius;
  let falloff = saturate(1 - dot(offset, offset));
  return falloff * falloff * saturate(EMISSION_RATE * frame.deltaTime);
}

@compute @workgroup_size(8, 8)
fn advectVelocity(@builtin(global_invocation_id) id: vec3u) {
  if (!isInGrid(vec2i(id.xy))) {
    return;
  }
  let position = vec2f(id.xy) + 0.5;
  var flow = sampleUpstream(velocity, position).xy / (1 + VELOCITY_DECAY * frame.deltaTime);
  for (var index = 0u; index < frame.emitterCount; index++) {
    let emitter = frame.emitters[index];
    flow = mix(flow, emitter.velocity, getEmission(emitter, position));
  }
  textureStore(output, id.xy, vec4f(flow, 0, 0));
}

@compute @workgroup_size(8, 8)
fn differentiateVelocity(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (!isInGrid(cell)) {
    return;
  }
  let alongX = 0.5 * (loadVelocity(cell + X) - loadVelocity(cell - X));
  let alongY = 0.5 * (loadVelocity(cell + Y) - loadVelocity(cell - Y));
  let state = &cells[getCellIndex(cell)];
  *state = Cell(alongX.y - alongY.x, alongX.x + alongY.y, (*state).pressure * PRESSURE_RETENTION);
}

// A cell's neighbors all have the other parity, so one buffer is both input and output.
@compute @workgroup_size(8, 8)
fn relaxPressure(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(vec2u(2 * id.x + ((id.y + parity) & 1), id.y));
  if (!isInGrid(cell)) {
    return;
  }
  let neighborSum =
    cells[getCellIndex(cell - X)].pressure + cells[getCellIndex(cell + X)].pressure +
    cells[getCellIndex(cell - Y)].pressure + cells[getCellIndex(cell + Y)].pressure;
  let state = &cells[getCellIndex(cell)];
  let solution = (neighborSum - (*state).divergence) / 4;
  (*state).pressure = mix((*state).pressure, solution, OVER_RELAXATION);
}

// Subtracts the pressure gradient, which removes the divergence, and adds the vorticity force.
@compute @workgroup_size(8, 8)
fn projectVelocity(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  if (!isInGrid(cell)) {
    return;
  }
  let left = cells[getCellIndex(cell - X)];
  let right = cells[getCellIndex(cell + X)];
  let top = cells[getCellIndex(cell - Y)];
  let bottom = cells[getCellIndex(cell + Y)];
  let gradient = 0.5 * vec2f(right.pressure - left.pressure, bottom.pressure - top.pressure);
  let towardEddy = vec2f(abs(right.curl) - abs(left.curl), abs(bottom.curl) - abs(top.curl));
  let tangent = vec2f(towardEddy.y, -towardEddy.x) / (length(towardEddy) + 1e-4);
  let force = frame.vorticity * cells[getCellIndex(cell)].curl * tangent;
  textureStore(output, cell, vec4f(loadVelocity(cell) - gradient + force * frame.deltaTime, 0, 0));
}

// The dye has several texels per cell.
@compute @workgroup_size(8, 8)
fn advectDye(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(dye);
  if (any(id.xy >= size)) {
    return;
  }
  let position = (vec2f(id.xy) + 0.5) / vec2f(size) * vec2f(getGridSize());
  var color = sampleUpstream(dye, position).rgb / (1 + DYE_DECAY * frame.deltaTime);
  for (var index = 0u; index < frame.emitterCount; index++) {
    let emitter = frame.emitters[index];
    color = mix(color, emitter.color, getEmission(emitter, position));
  }
  textureStore(output, id.xy, vec4f(color, 1));
}
