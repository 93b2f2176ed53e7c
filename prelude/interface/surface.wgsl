// The public interface of surface shaders.

/// The input of `surface()` for one pixel. Directions are in world space, where Y is up.
struct SurfaceInput {
  /// The origin is the top left of a texture.
  uv: vec2f,
  /// The mesh's second UV set, or `uv` if it has none.
  uv1: vec2f,
  /// Includes the displacement from `vertex()`.
  worldPos: vec3f,
  objectPos: vec3f,
  /// Normalized.
  normal: vec3f,
  /// The tangent in `xyz`, and the bitangent's sign in `w`.
  tangent: vec4f,
  /// The normalized direction to the camera.
  viewDir: vec3f,
  /// The vertex color multiplied by the entity's tint.
  color: vec4f,
  /// Screen coordinates in [0, 1], with the origin at the top left.
  screenUv: vec2f,
  /// The frame time in seconds, wrapped at 4096.
  time: f32,
  frontFacing: bool,
  /// A random value in [0, 1], constant per entity.
  instanceRandom: f32,
  /// The scene's wind vector, or zero.
  wind: vec3f,
  /// The particle's age: 0 at spawn and 1 at the end of its lifetime. 0 on a mesh.
  particleAge: f32,
  /// A random value in [0, 1], constant per particle. Equals `instanceRandom` on a mesh.
  particleRandom: f32,
  /// The particle's linear color. Equals `color` on a mesh.
  particleColor: vec4f,
  /// The change in `worldPos` per pixel to the right, in meters.
  worldDdx: vec3f,
  /// The change in `worldPos` per pixel down, in meters.
  worldDdy: vec3f,
}

/// The material properties of one pixel. Colors are linear. Start from `surface_default()`.
struct SurfaceOutput {
  baseColor: vec3f,
  /// Alpha for `blend: blend` and `add`, and the alpha test's input for `mask`.
  opacity: f32,
  /// In tangent space, where (0, 0, 1) is the interpolated vertex normal.
  normal: vec3f,
  roughness: f32,
  metallic: f32,
  /// Ambient occlusion: 1 is unoccluded.
  ao: f32,
  /// 0.5 is the 4% reflectance of most dielectrics.
  specular: f32,
  emission: vec3f,
  /// The fraction of back lighting that is transmitted, in [0, 1], as in a leaf.
  transmission: f32,
}

/// The input of `vertex()`: one vertex before displacement.
struct VertexInput {
  objectPos: vec3f,
  worldPos: vec3f,
  /// In world space, normalized.
  normal: vec3f,
  uv: vec2f,
  color: vec4f,
  /// The entity's world position.
  worldOrigin: vec3f,
  /// The frame time in seconds, wrapped at 4096.
  time: f32,
  wind: vec3f,
  /// The main camera's position, also in shadow passes.
  cameraPos: vec3f,
}

/// The result of the second form of `vertex()`. Start from `vertex_default(in)`.
struct VertexOutput {
  /// The displacement in world space, in meters. Its length is clamped to `bounds`.
  offset: vec3f,
  /// In world space. The wrapper normalizes it, and rotates the tangent with it.
  normal: vec3f,
  uv: vec2f,
  color: vec4f,
  /// Added to the projected position, in normalized device coordinates: the screen is 2 wide and 2
  /// high, and Y is up. Shadow passes do not apply it.
  clipOffset: vec2f,
}

/// The point that `light()` and `ambient()` shade.
struct ShadePoint {
  worldPos: vec3f,
  /// In world space, facing the camera.
  normal: vec3f,
  viewDir: vec3f,
  baseColor: vec3f,
  roughness: f32,
  metallic: f32,
  ao: f32,
  specular: f32,
  emission: vec3f,
  transmission: f32,
  time: f32,
}

/// The incident light from one source at a shaded point.
struct Light {
  /// The normalized direction to the light.
  direction: vec3f,
  /// Radiance divided by pi: Lambertian diffuse is `baseColor * color * dot(normal, direction)`.
  color: vec3f,
  /// 0 if fully shadowed, 1 if unshadowed.
  shadow: f32,
  /// In meters. 1e6 for the sun.
  distance: f32,
}

/// Returns an opaque gray dielectric with a roughness of 0.5.
fn surface_default() -> SurfaceOutput {
  return SurfaceOutput(vec3f(0.5), 1, vec3f(0, 0, 1), 0.5, 0, 1, 0.5, vec3f(0), 0);
}

/// Returns the surface of the material underneath, which the material file's stock keys describe.
/// It reads `in.uv` and `in.color`. Without a base, it equals `surface_default()`.
fn surface_base(in: SurfaceInput) -> SurfaceOutput {
  // A base samples textures, so calls must be in a pixel and in uniform control flow.
  _ = pl_pixel_width(in.uv.x);
  return surface_default();
}

/// Returns the vertex unchanged, with every varying 0.
fn vertex_default(in: VertexInput) -> VertexOutput {
  return VertexOutput(vec3f(), in.normal, in.uv, in.color, vec2f());
}
