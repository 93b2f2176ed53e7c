import type { MeshKind } from "../pipelines/types.ts";

/** A rigid mesh, transformed only by its model matrix. The default mesh kind. */
export const staticMesh: MeshKind = {
  name: "static",
  features: [],
  buffers: [
    {
      arrayStride: 52,
      attributes: [
        { shaderLocation: 0, offset: 0, format: "float32x3" }, // position
        { shaderLocation: 1, offset: 12, format: "float32x3" }, // normal
        { shaderLocation: 2, offset: 24, format: "float32x4" }, // tangent
        { shaderLocation: 3, offset: 40, format: "float32x2" }, // uv
        { shaderLocation: 6, offset: 48, format: "unorm8x4" }, // color
      ],
    },
    {
      arrayStride: 4,
      stepMode: "instance",
      attributes: [{ shaderLocation: 7, offset: 0, format: "uint32" }], // index into `pl_models`
    },
  ],
};
