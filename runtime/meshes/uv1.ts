/** The vertex attribute of the second UV set, which only shaders that read `uv1` have. */

import { UV1_ATTRIBUTE, UV1_LOCATION } from "../../format/wrapper-extensions.ts";
import type { PassOptions, PipelineRequest } from "../pipelines/types.ts";

const UV_LOCATION = 3;

const UV1_BUFFER: GPUVertexBufferLayout = {
  arrayStride: 8,
  attributes: [{ shaderLocation: UV1_LOCATION, offset: 0, format: "float32x2" }],
};

/**
 * Returns `buffers` with the attribute, if the linked `code` has it. If the host supplies `uv1`, it
 * is in one more buffer. Otherwise it reads the bytes of `uv`, and the host binds nothing.
 */
export function addUv1Attribute(
  buffers: readonly GPUVertexBufferLayout[],
  code: string,
  { supplies }: PassOptions,
): GPUVertexBufferLayout[] {
  if (!code.includes(UV1_ATTRIBUTE)) return [...buffers];
  if (supplies?.includes("uv1")) return [...buffers, UV1_BUFFER];
  return buffers.map(
    (buffer) =>
      // WebGPU allows null for an unused slot.
      buffer && {
        ...buffer,
        attributes: [...buffer.attributes].flatMap((attribute) =>
          attribute.shaderLocation === UV_LOCATION
            ? [attribute, { ...attribute, shaderLocation: UV1_LOCATION }]
            : attribute,
        ),
      },
  );
}

/** Returns the slot of the buffer that `addUv1Attribute` added, if it added one. */
export function findUv1Slot(state: PipelineRequest["state"]): number | undefined {
  const slot = "vertex" in state ? [...(state.vertex.buffers ?? [])].indexOf(UV1_BUFFER) : -1;
  return slot < 0 ? undefined : slot;
}
