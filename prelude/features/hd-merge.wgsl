// Fills the G-buffer from a visibility buffer: each full-screen draw shades one batch's pixels.
// Must be linked after `hd-gbuffer`.

// Texels are encoded by `pl_visible`.
@group(0) @binding(32) var pl_visibility: texture_2d<u32>;

struct pl_Sweep {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) batch: u32,
}

@vertex
fn pl_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> pl_Sweep {
  return pl_Sweep(vec4f(vec2f(vec2u(index & 2, (index & 1) * 2)) * 2 - 1, 0, 1), batch);
}

@fragment
fn pl_fragment(input: pl_Sweep) -> pl_GBuffer {
  let pixel = vec2u(input.position.xy);
  let centerTexel = textureLoad(pl_visibility, pixel, 0).xy;
  // A pixel outside the batch acts as a helper invocation: it extrapolates a triangle from its 2x2
  // quad, so that derivatives stay valid at silhouettes.
  var visibility = centerTexel;
  for (var lane = 1u; lane < 4 && !pl_in_batch(visibility, input.batch); lane++) {
    visibility = textureLoad(pl_visibility, pixel ^ vec2u(lane & 1, lane >> 1), 0).xy;
  }
  var texels: pl_GBuffer;
  if pl_in_batch(visibility, input.batch) {
    texels = pl_merge(visibility, input.position);
  }
  if !pl_in_batch(centerTexel, input.batch) {
    discard;
  }
  return texels;
}

fn pl_in_batch(visibility: vec2u, batch: u32) -> bool {
  return visibility.x >> pl_model_bits == batch;
}

fn pl_merge(visibility: vec2u, position: vec4f) -> pl_GBuffer {
  pl_enter(extractBits(visibility.x, 0, pl_model_bits));
  let triangle = pl_place_triangle(visibility.y);
  var corners: mat3x3f;
  for (var corner = 0; corner < 3; corner++) {
    corners[corner] = (pl_frame.viewProjection * vec4f(triangle.worldPos[corner], 1)).xyw;
  }
  let weights = pl_weights_at(corners, position.xy);
  pl_steps = triangle.worldPos * mat2x3f(
    pl_weights_at(corners, position.xy + vec2f(1, 0)) - weights,
    pl_weights_at(corners, position.xy + vec2f(0, 1)) - weights,
  );
  var varyings = pl_interpolate(triangle, weights);
  varyings.position = position;
  let in = pl_surface_input(
    varyings,
    dot(pl_face(triangle), pl_view_direction(varyings.worldPos)) > 0,
  );
  return pl_write_gbuffer(in, pl_guard_surface(surface(in)));
}

// Returns perspective-correct barycentric weights. `corners` holds each vertex's clip X, Y and W.
fn pl_weights_at(corners: mat3x3f, pixel: vec2f) -> vec3f {
  let weights = vec3f(pl_clip_of(pixel / pl_frame.resolution), 1) * pl_cofactors(corners);
  return weights / dot(weights, vec3f(1));
}

fn pl_world_derivatives(worldPos: vec3f) -> mat2x3f {
  return pl_steps;
}
