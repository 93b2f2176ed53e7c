// FXAA, on display color. Where contrast is high, it searches along the edge in both directions,
// and blends across the edge according to the distance to the nearer end.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

fn sample_color(uv: vec2f) -> vec4f {
  return textureSampleLevel(image, bilinear, uv, 0);
}

fn sample_luma(uv: vec2f) -> f32 {
  return dot(sample_color(uv).rgb, vec3f(0.299, 0.587, 0.114));
}

// Returns the distance to the edge's end in units of `stride`, and the luma difference there.
fn find_edge_end(start: vec2f, stride: vec2f, edge: f32, tolerance: f32) -> vec2f {
  var result = vec2f();
  for (var iteration = 0; iteration < 10; iteration++) {
    result.x += select(1.0, 3.0, iteration > 5);
    result.y = sample_luma(start + stride * result.x) - edge;
    if abs(result.y) > tolerance {
      break;
    }
  }
  return result;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let texelSize = 1 / vec2f(textureDimensions(image));
  let x = vec2f(texelSize.x, 0);
  let y = vec2f(0, texelSize.y);
  let centerLuma = sample_luma(uv);
  let sides = vec4f(
    sample_luma(uv - x),
    sample_luma(uv + x),
    sample_luma(uv - y),
    sample_luma(uv + y),
  );
  let contrasts = abs(sides - centerLuma);
  if all(contrasts < vec4f(max(0.04, centerLuma * 0.125))) {
    return sample_color(uv);
  }

  let corners = vec4f(
    sample_luma(uv - x - y),
    sample_luma(uv + x - y),
    sample_luma(uv - x + y),
    sample_luma(uv + x + y),
  );
  let curvatureY = vec3f(
    corners.xy + corners.zw - 2 * sides.xy,
    2 * (sides.z + sides.w - 2 * centerLuma),
  );
  let curvatureX = vec3f(
    corners.xz + corners.yw - 2 * sides.zw,
    2 * (sides.x + sides.y - 2 * centerLuma),
  );
  let isHorizontal = dot(abs(curvatureY), vec3f(1)) >= dot(abs(curvatureX), vec3f(1));
  let pair = select(sides.xy, sides.zw, isHorizontal);
  let isFirstSteeper = abs(pair.x - centerLuma) >= abs(pair.y - centerLuma);
  let neighborLuma = select(pair.y, pair.x, isFirstSteeper);
  let across = select(x, y, isHorizontal) * select(1.0, -1.0, isFirstSteeper);
  let along = select(y, x, isHorizontal);

  let edge = (centerLuma + neighborLuma) / 2;
  let tolerance = abs(neighborLuma - centerLuma) / 4;
  let negativeEnd = find_edge_end(uv + across / 2, -along, edge, tolerance);
  let positiveEnd = find_edge_end(uv + across / 2, along, edge, tolerance);
  let nearerEnd = select(positiveEnd, negativeEnd, negativeEnd.x < positiveEnd.x);
  let shouldBlend = (nearerEnd.y < 0) != (centerLuma < edge);
  let blendOffset = 0.5 - (nearerEnd.x - 0.5) / (negativeEnd.x + positiveEnd.x - 1);
  return sample_color(uv + across * select(0, blendOffset, shouldBlend));
}
