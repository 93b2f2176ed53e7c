// For the host's shaders: decodes the G-buffer, encodes visibility buffer texels, and resolves
// order-independent transparency.

// The lobe parameters of the last G-buffer pixel read. They replace the material's param block.
var<private> pl_pixel_lobes: vec3f;

fn pl_lobes() -> vec3f {
  return pl_pixel_lobes;
}

// Reconstructs the world position from a screen `uv` (top-left origin) and a depth buffer value.
fn pl_world_position(uv: vec2f, depth: f32) -> vec3f {
  // Each clip coordinate defines a plane. The result is the intersection of the three planes.
  let rows = transpose(pl_frame.viewProjection);
  let clip = pl_clip_of(uv);
  let planes = mat3x4f(
    rows[0] - rows[3] * clip.x,
    rows[1] - rows[3] * clip.y,
    rows[2] - rows[3] * depth,
  );
  let normals = mat3x3f(planes[0].xyz, planes[1].xyz, planes[2].xyz);
  return pl_cofactors(normals) * transpose(planes)[3] / -determinant(normals);
}

fn pl_read_gbuffer(texels: pl_GBuffer, worldPos: vec3f) -> ShadePoint {
  let materialParams = unpack4x8unorm(texels.finish.x);
  pl_pixel_lobes = unpack4x8unorm(texels.finish.y).xyz;
  return ShadePoint(
    worldPos,
    normalize(texels.normal.xyz),
    pl_view_direction(worldPos),
    texels.albedo.rgb,
    texels.normal.a,
    materialParams.x,
    texels.albedo.a,
    materialParams.y,
    texels.glow.rgb,
    materialParams.z,
    pl_frame.time,
  );
}

// Returns the same color as a forward pass with the same features.
fn pl_light_gbuffer(texels: pl_GBuffer, worldPos: vec3f) -> vec4f {
  var color = texels.glow.rgb;
  if unpack4x8unorm(texels.finish.x).w > 0 {
    let point = pl_read_gbuffer(texels, worldPos);
    var in: SurfaceInput;
    in.worldPos = worldPos;
    in.normal = point.normal;
    color += pl_direct(point, pl_sun(in)) + pl_lit_ambient(point, pl_irradiance(point.normal));
  }
  let fog = pl_fog(worldPos);
  return vec4f(mix(pl_guard_color(vec4f(color, 1)).rgb, fog.rgb, fog.a), texels.glow.a);
}

// Returns the premultiplied composite of a pixel's transparent layers, from the two OIT targets.
fn pl_resolve_oit(accumulation: vec4f, revealage: f32) -> vec4f {
  let sums = min(accumulation, vec4f(65504));
  return vec4f(sums.rgb / max(sums.a, 1e-7), 1) * (1 - revealage);
}

// Encodes a visibility buffer texel. `batch` is 1-based, so a cleared texel matches no batch.
fn pl_visible(batch: u32, model: u32, triangle: u32) -> vec2u {
  return vec2u((batch << pl_model_bits) | model, triangle);
}
