// Shades a ray-triangle intersection. The host's compute shader calls `pl_hit_surface` and
// `pl_shade_hit`. Requires `hd-footprint`.

// The surface attributes before lighting.
struct pl_HitSurface {
  point: ShadePoint,
  opacity: f32,
}

fn pl_hit_surface(hit: pl_Hit) -> pl_HitSurface {
  let in = pl_hit_input(hit);
  let out = pl_guard_surface(surface(in));
  return pl_HitSurface(pl_shade_point(in, out), pl_hit_opacity(out.opacity));
}

// Returns the premultiplied radiance along the ray in `rgb`, and the occluded fraction in `a`.
fn pl_shade_hit(hit: pl_Hit) -> vec4f {
  let in = pl_hit_input(hit);
  let out = pl_guard_surface(surface(in));
  return pl_hit_blend(pl_guard_color(vec4f(pl_shade(in, out), pl_hit_opacity(out.opacity))));
}

// These two are for `blend: blend`. The feature of another blend mode overrides one of them.
fn pl_hit_opacity(opacity: f32) -> f32 {
  return opacity;
}

fn pl_hit_blend(color: vec4f) -> vec4f {
  return vec4f(color.rgb * color.a, color.a);
}

fn pl_hit_input(hit: pl_Hit) -> SurfaceInput {
  pl_enter(hit.model);
  let triangle = pl_place_triangle(hit.triangle);
  let varyings = pl_interpolate(triangle, vec3f(1 - hit.weights.x - hit.weights.y, hit.weights));
  let faceNormal = pl_face(triangle);

  // The ray cone's UV footprint: scaled by 1 / cosine, and by sqrt(UV area / world area).
  let cosine = max(abs(dot(normalize(faceNormal), hit.direction)), 0.05);
  let uvDensity = sqrt(abs(determinant(triangle.uv * pl_edges())) / length(faceNormal));
  pl_uv_step = clamp(hit.width * uvDensity / cosine, 1e-5, 0.5);
  let normal = normalize(varyings.normal);
  let tangentHint = select(
    (triangle.worldPos * pl_edges())[0],
    varyings.tangent.xyz,
    varyings.tangent.w != 0,
  );
  let bitangent = normalize(cross(normal, tangentHint));
  pl_steps = mat2x3f(cross(bitangent, normal), bitangent) * pl_uv_step;

  var in = pl_surface_input(varyings, dot(faceNormal, hit.direction) < 0);
  let clip = pl_frame.viewProjection * vec4f(in.worldPos, 1);
  in.screenUv = saturate(clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5);
  in.viewDir = -hit.direction;
  return in;
}
