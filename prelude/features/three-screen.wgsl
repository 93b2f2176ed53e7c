// A screen effect hosted by three.js, which defines `pl_screen_color` and `pl_screen_depth`.

var<private> pl_frame: pl_Frame;

fn pl_three_screen(pixel: vec2f, resolution: vec2f, time: f32) -> vec4f {
  pl_frame.time = time;
  pl_frame.resolution = resolution;
  return pl_screen_pixel(pixel / resolution, pixel);
}
