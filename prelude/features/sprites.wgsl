// Particles, as camera-facing quads. There is no simulation: a sprite's spawn record is written
// once, and its position, size and color are functions of its age.

// The spawn record, one per instance.
struct pl_Birth {
  // The spawn position in `xyz`, and the spawn time in `w`.
  @location(0) start: vec4f,
  // Meters per second in `xyz`, and the lifetime in `w`.
  @location(1) velocity: vec4f,
  @location(2) random: f32,
}

// Shared by all sprites of a draw. A curve has up to four keys, evenly spaced over the lifetime.
struct pl_Emitter {
  // World-space acceleration in `xyz`, and the current time in `w`. Times wrap at 4096 seconds.
  @location(3) gravity: vec4f,
  // The key counts of the color, opacity and size curves. `w` is 1 if spawn records are in object
  // space, and 0 if they are in world space.
  @location(4) counts: vec4f,
  @location(5) red: vec4f,
  @location(6) green: vec4f,
  @location(8) blue: vec4f,
  @location(9) opacity: vec4f,
  @location(10) size: vec4f,
  @location(7) model: u32,
}

// The members of `pl_Varyings`, followed by `particle`.
struct pl_Sprite {
  @builtin(position) position: vec4f,
  @location(0) worldPos: vec3f,
  @location(1) objectPos: vec3f,
  @location(2) normal: vec3f,
  @location(3) tangent: vec4f,
  @location(4) uv: vec2f,
  @location(5) color: vec4f,
  @location(6) @interpolate(flat) model: u32,
  // The normalized age and the random value.
  @location(7) @interpolate(flat) particle: vec2f,
}

// The current sprite's center, and its normalized age and random value.
var<private> pl_sprite_center: vec3f;
var<private> pl_sprite_life: vec2f;

// Corners 0 to 3 are the top left, top right, bottom left and bottom right.
fn pl_place_sprite(corner: u32, spawn: pl_Birth, emitter: pl_Emitter) -> pl_Sprite {
  let elapsed = emitter.gravity.w - spawn.start.w;
  let seconds = select(elapsed, elapsed + 4096, elapsed < 0);
  let isAlive = seconds < spawn.velocity.w;
  let age = select(1, seconds / spawn.velocity.w, isAlive);

  let localPosition = spawn.start.xyz + spawn.velocity.xyz * seconds;
  let transformed = (pl_models[emitter.model].matrix * vec4f(localPosition, 1)).xyz;
  let center = select(localPosition, transformed, emitter.counts.w > 0)
    + emitter.gravity.xyz * (seconds * seconds / 2);

  // The first two rows of the view-projection matrix are parallel to the screen's axes.
  let rows = transpose(pl_axes(pl_frame.viewProjection));
  let right = normalize(rows[0]);
  let uv = vec2f(vec2u(corner & 1, corner >> 1));
  let offset = vec2f(uv.x - 0.5, 0.5 - uv.y);
  let size = select(0, dot(emitter.size, pl_key_weights(age, emitter.counts.z)), isAlive);

  let color = pl_key_weights(age, emitter.counts.x)
    * mat3x4f(emitter.red, emitter.green, emitter.blue);
  let opacity = dot(emitter.opacity, pl_key_weights(age, emitter.counts.y));

  let worldPos = center + (right * offset.x + normalize(rows[1]) * offset.y) * size;
  return pl_Sprite(
    pl_frame.viewProjection * vec4f(worldPos, 1),
    worldPos,
    vec3f(offset, 0),
    -pl_frame.forward,
    vec4f(right, 1),
    uv,
    vec4f(color, opacity) * pl_models[emitter.model].tint,
    emitter.model,
    vec2f(age, spawn.random),
  );
}

// The entry points in this file are those of a shader that extends the vertex stage. For any other
// shader, `sprite-feature.ts` makes `pl_place_sprite` and `pl_shade_sprite` the entry points.
@vertex
fn pl_vertex(
  @builtin(vertex_index) corner: u32,
  spawn: pl_Birth,
  emitter: pl_Emitter,
) -> pl_ExtendedSprite {
  let sprite = pl_place_sprite(corner, spawn, emitter);
  let isAlive = sprite.particle.x < 1;
  // With size 0, every corner is at the center.
  var pointEmitter = emitter;
  pointEmitter.size = vec4f();

  pl_enter(emitter.model);
  pl_sprite_center = pl_place_sprite(corner, spawn, pointEmitter).worldPos;
  pl_sprite_life = sprite.particle;
  pl_vertex_index = corner;
  pl_vertex_uv1 = sprite.uv;
  pl_vertex_tangent = sprite.tangent;
  var varyings = pl_Varyings(
    vec4f(),
    sprite.worldPos,
    sprite.objectPos,
    sprite.normal,
    sprite.tangent,
    sprite.uv,
    sprite.color,
    sprite.model,
  );
  varyings.worldPos = pl_displace(varyings);
  varyings = pl_apply_vertex_output(varyings);

  var out = pl_write_sprite_varyings();
  // An expired sprite stays degenerate, even if `vertex()` moves its corners apart.
  let position = pl_offset_clip(pl_frame.viewProjection * vec4f(varyings.worldPos, 1));
  out.position = select(vec4f(1), position, isAlive);
  out.worldPos = varyings.worldPos;
  out.objectPos = varyings.objectPos;
  out.normal = varyings.normal;
  out.tangent = varyings.tangent;
  out.uv = varyings.uv;
  out.color = varyings.color;
  out.model = pl_model;
  out.particle = pl_sprite_life;
  return out;
}

fn pl_particle_center() -> vec3f {
  return pl_sprite_center;
}

fn pl_particle_life() -> vec2f {
  return pl_sprite_life;
}

// `pl_read_sprite_varyings` has stored the interpolated values.
fn pl_read_varyings(varyings: pl_Varyings) -> VertexOutput {
  return pl_vertex_output;
}

// `vertex()` can replace `uv`, so the quad's own coordinates come from the position.
fn pl_read_uv1(varyings: pl_Varyings) -> vec2f {
  return vec2f(0.5 + varyings.objectPos.x, 0.5 - varyings.objectPos.y);
}

// Returns the linear interpolation weight of each of `count` keys at `age`.
fn pl_key_weights(age: f32, count: f32) -> vec4f {
  return saturate(1 - abs(age * (count - 1) - vec4f(0, 1, 2, 3)));
}

@fragment
fn pl_fragment(sprite: pl_ExtendedSprite) -> pl_Pixel {
  pl_read_sprite_varyings(sprite);
  let varyings = pl_Varyings(
    sprite.position,
    sprite.worldPos,
    sprite.objectPos,
    sprite.normal,
    sprite.tangent,
    sprite.uv,
    sprite.color,
    sprite.model,
  );
  return pl_shade_sprite(varyings, sprite.particle);
}

fn pl_shade_sprite(varyings: pl_Varyings, particle: vec2f) -> pl_Pixel {
  pl_enter(varyings.model);
  var in = pl_surface_input(varyings, true);
  in.particleAge = particle.x;
  in.particleRandom = particle.y;
  let out = pl_guard_surface(surface(in));
  let color = pl_guard_color(vec4f(pl_shade(in, out), out.opacity));
  return pl_pixel(pl_compose(color, pl_fog(in.worldPos)), out.opacity);
}

// The built-in soft disc. A user's `surface()` overrides it, so it is also the sprite fallback.
fn surface(in: SurfaceInput) -> SurfaceOutput {
  let falloff = saturate(1 - 4 * dot(in.objectPos, in.objectPos));
  var out = surface_default();
  out.baseColor = vec3f();
  out.specular = 0;
  out.emission = in.color.rgb;
  out.opacity = in.color.a * falloff * falloff;
  return out;
}
