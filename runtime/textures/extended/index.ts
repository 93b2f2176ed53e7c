/** Adds cube, volume and `hdr` slots. Imported only by modules whose records have such a slot. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import { CUBE_FACE_COUNT } from "../../../format/limits.ts";
import type { TextureSlot } from "../../../format/record.ts";
import { getSlotShape, isExtendedSlot } from "../../../format/texture-formats.ts";
import type { TextureSource } from "../../materials/types.ts";
import { textureSupport } from "../index.ts";
import { isGpuTexture } from "../sources.ts";
import type { TextureStorage, TextureSupport } from "../types.ts";
import { createTextureUploader } from "../uploader.ts";
import { createHdrUploader } from "./hdr.ts";
import { describeSlotValue, toSlotValue } from "./validation.ts";
import { createVolumeUploader } from "./volume.ts";

/** The bits of the `f32`s 1 and -1, which `pl_cube_axes` reads. */
const KEEP_X = 0x3f800000;
const NEGATE_X = 0xbf800000;

const storagesByKey = new Map<string, TextureStorage>();

function createStorage({ shape, texels }: TextureSlot): TextureStorage {
  if (shape === "volume") return { viewDimension: "3d", createUploader: createVolumeUploader };
  const createUploader = texels === "hdr" ? createHdrUploader : createTextureUploader;
  return shape === "cube"
    ? createCubeStorage(createUploader)
    : { viewDimension: "2d-array", createUploader };
}

/** A cube is an array of six square layers. */
function createCubeStorage(createUploader: TextureStorage["createUploader"]): TextureStorage {
  return {
    viewDimension: "cube",
    getLayers: (sources) =>
      sources.length === 1 && !isGpuTexture(sources[0])
        ? new Array<TextureSource>(CUBE_FACE_COUNT).fill(sources[0] as TextureSource)
        : sources,
    getWord: ({ isExternal }) => (isExternal ? KEEP_X : NEGATE_X),
    getSize(faceSizes) {
      const side = Math.max(...faceSizes.flat());
      return [side, side];
    },
    createUploader,
  };
}

export const extendedTextureSupport: TextureSupport = /*#__PURE__*/ Object.assign(
  {},
  textureSupport,
  {
    toValue: (slot, value) =>
      isExtendedSlot(slot) ? toSlotValue(slot, value) : textureSupport.toValue(slot, value),
    describeValue: (slot) =>
      slot && isExtendedSlot(slot) ? describeSlotValue(slot) : textureSupport.describeValue(slot),
    getStorage: (slot) =>
      isExtendedSlot(slot)
        ? getOrInsertComputed(
            storagesByKey,
            `${getSlotShape(slot.shape).viewDimension} ${slot.texels === "hdr"}`,
            () => createStorage(slot),
          )
        : undefined,
  } satisfies Partial<TextureSupport>,
);
