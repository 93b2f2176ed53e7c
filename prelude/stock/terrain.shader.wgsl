// Terrain with up to 8 layers. A cell's splat map weights them, and slope and height rules add more
// on top. Textures are projected in world space, so they are continuous across cells.
//
// The `layer0` lines repeat for every layer. `read_layer` reads them by offset, so their order
// defines the layout. A param without a comment is not a material key: the compiler sets it.

//! paramBytes: 672
//! costCap: 40000 192
//! param layer0BaseColor: color = (1, 1, 1) [0, 1]
//! param layer0Roughness: f32 = 1 [0, 1]
//! param layer0Metallic: f32 = 0 [0, 1]
//! param layer0NormalScale: f32 = 1 [-16, 16]
//! param layer0OcclusionStrength: f32 = 0 [0, 1]
//! param layer0TileSize: f32 = 2 [0.001, 100000] // The width of one tile of the layer's textures, in meters.
//! param layer0Slope: vec2f = (0, 180) [0, 180] // The slope range that the layer covers, in degrees.
//! param layer0Height: vec2f = (-100000, 100000) // The height range that the layer covers, in meters.
//! param layer0Images: vec3f = (-1, -1, -1) [-1, 63]
//! param layer0Triplanar: f32 = 0 [0, 1] // 1 enables triplanar projection, for steep surfaces.
//! param layer0SlopeFade: f32 = 8 [0, 180] // The width of the fade outside `slope`, in degrees.
//! param layer0HeightFade: f32 = 2 [0, 100000] // The width of the fade outside `height`, in meters.
//! param layer0Cover: f32 = 0 [0, 1] // The layer's opacity over other layers, within `slope` and `height`.
//! param layerCount: i32 = 1 [1, 8]
//! param heightBlend: f32 = 0.5 [0, 1] // 0 blends layers linearly, and 1 gives a sharp edge where the higher one dominates.
//! param macroStrength: f32 = 0.25 [0, 1] // The amplitude of the low-frequency brightness variation.
//! param macroSize: f32 = 30 [0.001, 100000] // The feature size of the brightness variation, in meters.
//! param farDistance: vec2f = (100, 200) [0, 1000000] // The camera distances at which the detail fade starts and ends, in meters.
//! texture albedo: array(color) = "white"
//! drawTexture layerMap: data = "black" // A cell's splat map, with one texel per terrain sample.
//! drawTexture farMap: color = "black" // A cell's color beyond `farDistance`.

const MAX_LAYERS = 8;
// The size of one layer's params, in units of 16 bytes.
const LAYER_STRIDE = 5u;
// A layer or projection with a lower weight is invisible, and is not sampled.
const MIN_WEIGHT = 0.002;
// The mip bias at the end of the detail fade, which reduces textures to their mean color.
const FAR_MIP_BIAS = 6;

alias Weights = array<f32, MAX_LAYERS>;

struct Layer {
  color: vec3f,
  roughness: f32,
  metallic: f32,
  normalScale: f32,
  occlusionStrength: f32,
  tileSize: f32,
  // The indices in the albedo, normal and ORM arrays, or -1 for a missing texture.
  images: vec3f,
  triplanar: f32,
}

// A texture coordinate and its screen-space derivatives.
struct TextureCoordinate {
  uv: vec2f,
  ddx: vec2f,
  ddy: vec2f,
}

// Surface attributes, in a matrix so that one operation weights and sums them. The columns are the
// color and height; the normal's world-space tilt; and occlusion, roughness and metallic.
alias SurfaceSample = mat3x4f;

fn surface(in: SurfaceInput) -> SurfaceOutput {
  let farBlend = terrain_distance_blend(in, params.farDistance);
  let farColor = tex_farMap(get_cell_uv(in, tex_farMap_size())).rgb;
  let farMapWeight = farBlend * f32(has_map(tex_farMap_size(), farColor));
  let weights = apply_rules(in, sample_splat_weights(in));

  var blended = SurfaceSample();
  if farMapWeight < 1 {
    blended = blend_layers(in, weights, exp2(farBlend * farBlend * FAR_MIP_BIAS));
  }
  let macroVariation = 1 + terrain_macro(in.worldPos.xz, params.macroSize) * params.macroStrength;
  let tilt = blended[1].xyz * (1 - farBlend);
  let orm = mix(blended[2].xyz, vec3f(1, 1, 0), farMapWeight);

  var out = surface_default();
  out.baseColor = mix(blended[0].rgb * macroVariation, farColor, farMapWeight) * in.color.rgb;
  out.normal = vec3f(world_to_tangent(in, tilt).xy, 1);
  out.ao = orm.x;
  out.roughness = orm.y;
  out.metallic = orm.z;
  return out;
}

// A cell without a map has the default texture: a single black texel.
fn has_map(size: vec2u, color: vec3f) -> bool {
  return any(size > vec2u(1)) || any(color > vec3f());
}

// The sampler repeats, so a one-pixel margin keeps mip filtering from reading the opposite edge.
fn get_cell_uv(in: SurfaceInput, size: vec2u) -> vec2f {
  let margin = min(vec2f(pl_pixel_width(in.uv.x), pl_pixel_width(in.uv.y)), vec2f(0.5));
  return clamp(terrain_map_uv(in.uv, size), margin, 1 - margin);
}

// RGBA holds the weights of the first four layers. Alpha is limited to `1 - (r + g + b)`, because
// it reads as 1 in an image without alpha. Layer 0 receives any remaining weight.
fn sample_splat_weights(in: SurfaceInput) -> Weights {
  let size = tex_layerMap_size();
  let texel = tex_layerMap(get_cell_uv(in, size));
  let alphaWeight = min(texel.a, saturate(1 - dot(texel.rgb, vec3f(1))))
    * f32(has_map(size, texel.rgb));
  let splat = vec4f(texel.rgb, alphaWeight) * vec4f(vec4i(0, 1, 2, 3) < vec4i(params.layerCount));
  let total = dot(splat, vec4f(1));
  let normalized = splat / max(total, 1);
  return Weights(
    normalized.r + saturate(1 - total),
    normalized.g,
    normalized.b,
    normalized.a,
    0,
    0,
    0,
    0,
  );
}

// Where its rule matches, a layer is composited over the splat weights and over earlier rules.
fn apply_rules(in: SurfaceInput, splatWeights: Weights) -> Weights {
  let slope = terrain_slope(in.normal);
  var weights = Weights();
  var remaining = 1.0;
  for (var index = MAX_LAYERS - 1; index >= 0; index--) {
    if index < params.layerCount {
      weights[index] = remaining * get_rule_weight(u32(index), slope, in.worldPos.y);
      remaining -= weights[index];
    }
  }
  for (var index = 0; index < MAX_LAYERS; index++) {
    weights[index] += splatWeights[index] * remaining;
  }
  return weights;
}

fn get_rule_weight(index: u32, slope: f32, height: f32) -> f32 {
  let ranges = pl_param(index * LAYER_STRIDE + 2);
  let fadesAndCover = pl_param(index * LAYER_STRIDE + 4);
  return terrain_rule_weight(slope, ranges.xy, fadesAndCover.x)
    * terrain_rule_weight(height, ranges.zw, fadesAndCover.y)
    * fadesAndCover.z;
}

fn read_layer(index: u32) -> Layer {
  let colorAndRoughness = pl_param(index * LAYER_STRIDE);
  let scales = pl_param(index * LAYER_STRIDE + 1);
  let maps = pl_param(index * LAYER_STRIDE + 3);
  return Layer(
    colorAndRoughness.rgb,
    colorAndRoughness.a,
    scales.x,
    scales.y,
    scales.z,
    scales.w,
    maps.xyz,
    maps.w,
  );
}

fn blend_layers(in: SurfaceInput, weights: Weights, gradientScale: f32) -> SurfaceSample {
  var blended = SurfaceSample();
  var total = 0.0;
  for (var index = 0u; index < MAX_LAYERS; index++) {
    if weights[index] > MIN_WEIGHT {
      let layer = project_layer(in, read_layer(index), gradientScale);
      let weight = terrain_height_weight(weights[index], layer[0].a, params.heightBlend);
      blended += layer * weight;
      total += weight;
    }
  }
  return blended * (1 / total);
}

// Projects along Y, or for a triplanar layer along each axis with a visible weight.
fn project_layer(in: SurfaceInput, layer: Layer, gradientScale: f32) -> SurfaceSample {
  let axisWeights = mix(vec3f(0, 1, 0), triplanar_weights(in.normal, 8), layer.triplanar);
  let visibleWeights = select(vec3f(), axisWeights, axisWeights > vec3f(MIN_WEIGHT));
  let weights = visibleWeights / dot(visibleWeights, vec3f(1));
  var blended = SurfaceSample();
  for (var axis = 0; axis < 3; axis++) {
    if weights[axis] > 0 {
      let axes = get_texture_axes(axis, in.normal);
      let toUv = mat2x3f(axes[0], -axes[1]) * (1 / layer.tileSize);
      let coordinate = TextureCoordinate(
        in.worldPos * toUv,
        in.worldDdx * toUv * gradientScale,
        in.worldDdy * toUv * gradientScale,
      );
      blended += sample_layer(layer, coordinate, axes) * weights[axis];
    }
  }
  return blended;
}

// Returns the texture's right and up axes. It is upright on vertical faces, and never mirrored.
fn get_texture_axes(axis: i32, normal: vec3f) -> mat2x3f {
  let side = select(-1.0, 1.0, normal[axis] >= 0);
  let right = select(vec3f(side, 0, 0), vec3f(0, 0, -side), axis == 0);
  return mat2x3f(right, select(vec3f(0, 1, 0), vec3f(0, 0, -1), axis == 1));
}

fn sample_layer(layer: Layer, coordinate: TextureCoordinate, axes: mat2x3f) -> SurfaceSample {
  // A layer without an albedo texture has height 0.5.
  var albedo = vec4f(1, 1, 1, 0.5);
  if layer.images.x >= 0 {
    albedo = tex_albedo_grad(coordinate.uv, coordinate.ddx, coordinate.ddy, u32(layer.images.x));
  }
  let slopeAndRoughness = sample_normal_map(layer, coordinate);
  let orm = sample_orm_map(layer, coordinate);
  return SurfaceSample(
    vec4f(albedo.rgb * layer.color, albedo.a),
    vec4f(axes * slopeAndRoughness.xy, 0),
    vec4f(orm * vec3f(1, layer.roughness * slopeAndRoughness.z, layer.metallic), 0),
  );
}

// Returns the slope along the texture's right and up axes in `xy`, and a roughness factor in `z`.
fn sample_normal_map(layer: Layer, coordinate: TextureCoordinate) -> vec3f {
  return vec3f(0, 0, 1);
}

fn sample_orm_map(layer: Layer, coordinate: TextureCoordinate) -> vec3f {
  return vec3f(1);
}
