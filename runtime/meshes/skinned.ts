import { skinning } from "../../prelude/generated/chunks.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { isJointsBindingMissing } from "./joints.ts";
import { staticMesh } from "./static.ts";

/** A skinned mesh. A third vertex buffer holds the joint indices and weights. */
export const skinnedMesh: MeshKind = /* @__PURE__ */ (() => ({
  name: "skinned",
  features: [skinning],
  buffers: [
    ...staticMesh.buffers,
    {
      arrayStride: 24,
      attributes: [
        { shaderLocation: 4, offset: 0, format: "uint16x4" }, // joints
        { shaderLocation: 5, offset: 8, format: "float32x4" }, // weights
      ],
    },
  ],
  skips: isJointsBindingMissing,
}))();
