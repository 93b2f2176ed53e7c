/** Traces the `tex_*` accessors. Every texture read reduces to a UV, a mip level and a layer. */

import type { TextureSlot } from "../../format/record.ts";
import { DEFAULT_SAMPLER, type SamplerState } from "../../format/samplers.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import { toWrapOptions } from "../sampler-keywords.ts";
import type { ConstKernel } from "../wgsl/constants/kernels.ts";
import type { ParsedAccessorName } from "../wrapped/accessors.ts";
import { flattenScalars } from "./composites.ts";
import { traceFacePoint, traceFaceScale } from "./cube-faces.ts";
import { traceDerivative } from "./derivatives.ts";
import {
  applyKernel,
  createOperation,
  type LaneBuffer,
  type LaneExecutor,
  type TracedScalar,
  type TracedValue,
  VARIES_BY_MATERIAL,
} from "./graph.ts";
import { type CpuTexture, findSlice, sampleTexture } from "./textures.ts";

/** A cube ignores its slot's wrap mode. */
const FACE_SAMPLER: SamplerState = { ...DEFAULT_SAMPLER, ...toWrapOptions("clamp") };

const computeSquaredLength = ((
  width: number,
  height: number,
  depth: number,
  du: number,
  dv: number,
  dw: number,
) => (du * width) ** 2 + (dv * height) ** 2 + (dw * depth) ** 2) as ConstKernel;

const computeLod = ((squaredLengthX: number, squaredLengthY: number) =>
  Math.log2(Math.max(squaredLengthX, squaredLengthY)) / 2) as ConstKernel;

const computeTexelCenter = ((texel: number, size: number) =>
  (Math.min(Math.max(texel, 0), size - 1) + 0.5) / size) as ConstKernel;

export function applyAccessor(
  { slot, accessor: { suffix } }: ParsedAccessorName,
  args: readonly TracedValue[],
): TracedValue {
  const traceTextureQuery = (
    queryLayers: (layers: readonly CpuTexture[]) => number,
  ): TracedScalar =>
    createOperation(
      (out, _, count, { textures }) =>
        out.fill(queryLayers(textures.get(slot.name) ?? []), 0, count),
      [],
      VARIES_BY_MATERIAL,
    );
  const layerCount = traceTextureQuery((layers) => layers.length);
  if (suffix === "_layers") return layerCount;
  const width = traceTextureQuery(([first]) => first?.width ?? 1);
  const height = traceTextureQuery(([first]) => first?.height ?? 1);
  const size = slot.shape === "volume" ? [width, height, layerCount] : [width, height];
  if (suffix === "_size") return size;

  const [position = [], ...otherArgs] = args.map((arg) => flattenScalars(arg));
  const layer = getSlotShape(slot.shape).isLayered ? (otherArgs.pop() ?? []) : [];
  const coordinates =
    suffix === "_load"
      ? position.map((texel, axis) =>
          applyKernel(computeTexelCenter, [texel, size[axis] as TracedScalar]),
        )
      : position;
  const isCube = slot.shape === "cube";
  const scale = isCube ? traceFaceScale(coordinates, width) : size;
  const lod = traceLod(suffix, coordinates, otherArgs, scale);
  const point = padToVec3(isCube ? traceFacePoint(coordinates) : [...coordinates, ...layer]);
  return [0, 1, 2, 3].map((channel) =>
    createOperation(createSampleExecutor(slot, channel), [...point, lod], VARIES_BY_MATERIAL),
  );
}

function padToVec3(components: readonly TracedScalar[]): TracedScalar[] {
  return [...components, 0].slice(0, 3);
}

/** `otherArgs` are the arguments after the coordinates. `scale` converts those to texels. */
function traceLod(
  suffix: string,
  coordinates: readonly TracedScalar[],
  otherArgs: readonly (readonly TracedScalar[])[],
  scale: readonly TracedScalar[],
): TracedScalar {
  if (suffix === "_load" || suffix === "_lod") return otherArgs[0]?.[0] ?? 0;
  const gradients =
    suffix === "_grad"
      ? otherArgs
      : ["dpdx", "dpdy"].map((name) => coordinates.map((scalar) => traceDerivative(name, scalar)));
  return applyKernel(
    computeLod,
    gradients.map((gradient) =>
      applyKernel(computeSquaredLength, [...padToVec3(scale), ...padToVec3(gradient)]),
    ),
  );
}

/** The third argument is a layer or face index, or the depth in a volume, which is not filtered. */
function createSampleExecutor({ name, shape }: TextureSlot, channel: number): LaneExecutor {
  return (out, args, count, { textures, samplers }) => {
    const [u, v, w, lod] = args as readonly [LaneBuffer, LaneBuffer, LaneBuffer, LaneBuffer];
    const layers = textures.get(name) as readonly CpuTexture[];
    const sampler = shape === "cube" ? FACE_SAMPLER : (samplers.get(name) as SamplerState);
    for (let lane = 0; lane < count; lane++) {
      const layer =
        shape === "volume"
          ? findSlice(w[lane] as number, layers.length, sampler)
          : Math.min(w[lane] as number, layers.length - 1);
      out[lane] = sampleTexture(
        layers[layer] as CpuTexture,
        sampler,
        u[lane] as number,
        v[lane] as number,
        lod[lane] as number,
        channel,
      );
    }
  };
}
