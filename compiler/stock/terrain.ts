/** Converts a terrain's layers to a stock module, per-layer params and texture arrays. */

import { isSolidTexture } from "../../format/builtin-textures.ts";
import { getStockKeys } from "./keys.ts";
import { hasPackedOcclusion, LAYER_FACTORS, LAYER_MAPS, type TerrainLayer } from "./layers.ts";
import type { StockModule } from "./names.ts";
import type { StockSettings, StockValue } from "./settings.ts";

/** Adds the layers to `values`, under the names that the module declares. */
export function packTerrain(
  layers: readonly TerrainLayer[],
  values: StockSettings["values"],
): StockModule {
  const arrays = Array.from(LAYER_MAPS, ([slot, key]) => {
    const images = collectImages(layers, key);
    if (images.length > 0) values.set(slot, images);
    return { key, images };
  });
  values.set("layerCount", layers.length);
  layers.forEach((layer, index) => {
    const imageIndices = arrays.map(({ key, images }) => images.indexOf(layer.get(key) as string));
    for (const [name, value] of getLayerParams(layer, imageIndices)) {
      values.set(`layer${index}${name.replace(/^./, (initial) => initial.toUpperCase())}`, value);
    }
  });
  const features = ["normal", "orm"].filter((slot) => values.has(slot));
  if (values.get("layerMapMode") === "index") features.push("index");
  return { family: "terrain", features };
}

/** Returns the distinct images. An array has its first image's size, so 1x1 images sort last. */
function collectImages(layers: readonly TerrainLayer[], key: string): string[] {
  const images = new Set(layers.flatMap((layer) => (layer.get(key) as string | undefined) ?? []));
  return [...images].sort((a, b) => Number(isSolidTexture(a)) - Number(isSolidTexture(b)));
}

function getLayerParams(
  layer: TerrainLayer,
  imageIndices: readonly number[],
): Map<string, StockValue> {
  const isParam = (name: string): boolean =>
    LAYER_FACTORS.includes(name) || getStockKeys().layer.has(name);
  const params = new Map([...layer].filter(([name]) => isParam(name)));
  params.set("images", imageIndices);
  if (hasPackedOcclusion(layer))
    params.set("occlusionStrength", layer.get("occlusionStrength") ?? 1);
  else params.delete("occlusionStrength");
  return params;
}
