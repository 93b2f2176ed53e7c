import { createSpriteFeature } from "../../prelude/sprite-feature.ts";
import type { MeshKind } from "../pipelines/types.ts";

/**
 * One sprite per instance: a quad drawn with the indices `0 2 1 1 2 3`.
 * `prelude/features/sprites.wgsl` describes the fields.
 */
export const particlesMesh: MeshKind = {
  name: "particles",
  features: [/* @__PURE__ */ createSpriteFeature()],
  buffers: [
    {
      arrayStride: 36,
      stepMode: "instance",
      attributes: [
        { shaderLocation: 0, offset: 0, format: "float32x4" }, // start
        { shaderLocation: 1, offset: 16, format: "float32x4" }, // velocity
        { shaderLocation: 2, offset: 32, format: "float32" }, // random
      ],
    },
    {
      // With stride 0 all sprites read the same emitter data, so a pass needs no extra binding.
      arrayStride: 0,
      stepMode: "instance",
      attributes: [
        { shaderLocation: 3, offset: 0, format: "float32x4" }, // gravity
        { shaderLocation: 4, offset: 16, format: "float32x4" }, // counts
        { shaderLocation: 5, offset: 32, format: "float32x4" }, // red
        { shaderLocation: 6, offset: 48, format: "float32x4" }, // green
        { shaderLocation: 8, offset: 64, format: "float32x4" }, // blue
        { shaderLocation: 9, offset: 80, format: "float32x4" }, // opacity
        { shaderLocation: 10, offset: 96, format: "float32x4" }, // size
        { shaderLocation: 7, offset: 112, format: "uint32" }, // index into `pl_models`
      ],
    },
  ],
};
