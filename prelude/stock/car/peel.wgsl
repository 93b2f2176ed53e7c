// Orange peel: low-amplitude noise in the normal of a sprayed clear coat.

//! param clearcoatOrangePeel: f32 = 0.3 [0, 1] // The amplitude of the clear coat's normal noise.
//! param clearcoatOrangePeelScale: f32 = 200 [0.01, 10000] // The noise frequency, per object-space meter.

// The peak-to-peak slope of the coat's normal at full amplitude.
const PEEL_SLOPE = 0.2;

fn get_coat_normal(in: SurfaceInput) -> vec3f {
  let position = in.objectPos * params.clearcoatOrangePeelScale;
  let noise = vec3f(noise3(position), noise3(position + 17.3), noise3(position + 41.7)) - 0.5;
  // Fades out noise with features under two pixels wide, which would alias.
  let fade = saturate(2 - 2 * get_pixel_footprint(in) * params.clearcoatOrangePeelScale);
  return tilt_normal(in.normal, noise * (params.clearcoatOrangePeel * fade * PEEL_SLOPE));
}
