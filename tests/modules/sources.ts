export const FILL_MODULE = `
struct Cell { value: f32, count: atomic<u32> }
const WIDTH = 8;
override gain = 2.0;
@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
@compute @workgroup_size(WIDTH)
fn fill(@builtin(global_invocation_id) id: vec3u) {
  cells[id.x].value = gain;
}`;
