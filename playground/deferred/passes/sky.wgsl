// Reflections: the traced color composited over a procedural dusk sky.

// Premultiplied alpha. Only the lighting pass sets it.
var<private> traced: vec4f;

fn pl_reflection(direction: vec3f, roughness: f32) -> vec3f {
  let height = normalize(direction).y;
  let skyColor = mix(vec3f(0.6, 0.27, 0.2), pl_frame.sky * 0.5, saturate(sqrt(abs(height)) * 1.7));
  let specular = select(pl_frame.ground, skyColor, height > -0.1);
  return mix(specular, pl_frame.sky, roughness) * (1 - traced.a) + traced.rgb;
}
