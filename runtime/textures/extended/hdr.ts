/** Uploads the layers of `hdr` slots as half floats. */

import { TEXEL_KINDS } from "../../../format/texture-formats.ts";
import type { TexelData } from "../../materials/types.ts";
import { isGpuTexture } from "../sources.ts";
import type { TextureHost } from "../types.ts";
import { createTextureUploader, type LayerUploader } from "../uploader.ts";
import { decodeTexels, encodeTexels } from "./texels.ts";

export function createHdrUploader(host: TextureHost): LayerUploader {
  const { format } = TEXEL_KINDS.hdr;
  const uploader = createTextureUploader(host, [format]);
  const { uploadLayer } = uploader;
  return Object.assign(uploader, {
    uploadLayer(texture, layer, pixels, clampsEdges) {
      if (isGpuTexture(pixels)) return uploadLayer(texture, layer, pixels, clampsEdges);
      const { width, height, data } = pixels as TexelData;
      const bytes = encodeTexels(decodeTexels(data, format), format);
      return uploadLayer(texture, layer, { width, height, data: bytes }, clampsEdges);
    },
  } satisfies Partial<LayerUploader>);
}
