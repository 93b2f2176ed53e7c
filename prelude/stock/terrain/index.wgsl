// `"layerMapMode": "index"`: each texel's red byte is a layer index, so a map can select all eight
// layers. Indices cannot be filtered, so the four nearest texels are weighted bilinearly.

fn sample_splat_weights(in: SurfaceInput) -> Weights {
  let texelPosition = saturate(in.uv) * vec2f(tex_layerMap_size() - 1);
  let baseTexel = floor(texelPosition);
  let encodedIndices = vec4f(
    tex_layerMap_load(vec2i(baseTexel)).r,
    tex_layerMap_load(vec2i(baseTexel) + vec2i(1, 0)).r,
    tex_layerMap_load(vec2i(baseTexel) + vec2i(0, 1)).r,
    tex_layerMap_load(vec2i(baseTexel) + vec2i(1, 1)).r,
  );
  let layers = min(vec4i(encodedIndices * 255 + 0.5), vec4i(params.layerCount - 1));
  let axisWeights = vec4f(1 - (texelPosition - baseTexel), texelPosition - baseTexel);
  let bilinearWeights = axisWeights.xzxz * axisWeights.yyww;
  var weights = Weights();
  for (var index = 0; index < MAX_LAYERS; index++) {
    weights[index] = dot(bilinearWeights, vec4f(layers == vec4i(index)));
  }
  return weights;
}
