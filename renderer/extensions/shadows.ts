/** Cascaded shadow maps for the sun: one depth pass per cascade, each culled separately. */

import { ALL_CAPABILITIES } from "../../format/host-capabilities.ts";
import { formatMessage } from "../../format/messages.ts";
import { shadowCaster, sunShadow } from "../../prelude/generated/chunks.ts";
import { BatchSet } from "../draw/batches.ts";
import { DrawList } from "../draw/draw-list.ts";
import { createIdentity, MATRIX_FLOATS, type Matrix } from "../tree/matrix.ts";
import { FRAGMENT, VERTEX } from "../view/bindings.ts";
import type { Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { getMaterialStyle } from "../view/stage.ts";
import { DEPTH_FORMAT } from "../view/targets.ts";
import { computeSplitDepth, fitCascade } from "./cascades.ts";

const CASCADES_BINDING = 4;
const MAP_BINDING = 5;
const SAMPLER_BINDING = 6;

/** The field offsets and size of `pl_Cascades`, in floats. The matrices start at offset 0. */
const SPLIT_DEPTHS_OFFSET = 64;
const TEXEL_SIZES_OFFSET = 68;
const CASCADES_FLOATS = 72;

/** In a smaller map, the margins would take up almost every texel. */
const MIN_SIZE = 16;

export interface ShadowOptions {
  /** The maximum distance of shadows from the camera, in meters. Default: 60. */
  readonly distance?: number;
  /** Default: 3. */
  readonly cascades?: 1 | 2 | 3 | 4;
  /** The width of each cascade's map, in texels, at least 16. Default: 2048. */
  readonly size?: number;
}

/** Opaque, masked and `alphaPrepass` materials cast shadows, unless they set `"castShadows": false`. */
export function shadows({
  distance = 60,
  cascades = 3,
  size = 2048,
}: ShadowOptions = {}): Extension {
  if (![1, 2, 3, 4].includes(cascades)) {
    throw new RangeError(formatMessage`shadows(): cascades must be 1, 2, 3 or 4, got ${cascades}.`);
  }
  if (!(size >= MIN_SIZE && distance > 0)) {
    throw new RangeError(
      formatMessage`shadows(): size must be at least ${MIN_SIZE} and distance above 0, got size ${size} and distance ${distance}.`,
    );
  }
  return {
    name: "shadows",
    features: [sunShadow],
    bindings: [
      { binding: CASCADES_BINDING, visibility: FRAGMENT, buffer: {} },
      {
        binding: MAP_BINDING,
        visibility: FRAGMENT,
        texture: { sampleType: "depth", viewDimension: "2d-array" },
      },
      { binding: SAMPLER_BINDING, visibility: FRAGMENT, sampler: { type: "comparison" } },
    ],
    install: (stage) => installShadows(stage, { distance, cascades, size }),
  };
}

function installShadows(
  stage: Stage,
  { distance, cascades, size }: Required<ShadowOptions>,
): ExtensionHooks {
  const { runtime, device, resources, bindings, settings, frame } = stage;
  const map = createShadowMap(stage, size, cascades);
  const floats = new Float32Array(CASCADES_FLOATS);
  const buffer = resources.buffer(GPUBufferUsage.UNIFORM, floats);
  bindings.set(CASCADES_BINDING, { buffer });

  // A pass cannot sample its own attachment, so casters get only the vertex-stage bindings.
  const entries = bindings.entries.filter(({ visibility }) => visibility & VERTEX);
  const pass = runtime.addPass({
    ...bindings.createGroup(entries),
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: "less" },
    supplies: ALL_CAPABILITIES,
    meshes: stage.meshes,
    // A caster links only the features that `vertex()` or its opacity uses, e.g. the environment.
    // Without the shadow map, its `sun_shadow()` is 1.
    features: stage.features.filter((feature) => feature !== sunShadow),
    maskFeatures: [shadowCaster],
    // The view's main pass lists the casters.
    listMaterials: () => [],
    // Both faces cast shadows, so single-sided and double-sided materials share a pipeline.
    primitive: { cullMode: "none" },
  });
  // A later pass casts nothing: it would repeat the mesh's shadow, or enclose the mesh in it.
  const casters = new BatchSet(stage, (entity) => {
    const style = entity.stepIndex ? undefined : getMaterialStyle(pass, entity);
    // A blended caster is alpha-tested here, so it needs no sorting.
    return style && { ...style, queue: "opaque" };
  });
  const layers = Array.from({ length: cascades }, (_, layer) =>
    createCascadeRenderer(
      stage,
      entries,
      casters,
      map.createView({ dimension: "2d", baseArrayLayer: layer }),
    ),
  );
  const matrix = createIdentity();

  return {
    prepare(encoder) {
      const { camera } = settings;
      casters.update();
      for (const [layer, draw] of layers.entries()) {
        const start = computeSplitDepth(camera, distance, layer / cascades);
        const end = computeSplitDepth(camera, distance, (layer + 1) / cascades);
        const texelSize = fitCascade(matrix, camera, frame, [start, end], map.width);
        floats.set(matrix, layer * MATRIX_FLOATS);
        floats.fill(end, SPLIT_DEPTHS_OFFSET + layer, TEXEL_SIZES_OFFSET);
        floats[TEXEL_SIZES_OFFSET + layer] = texelSize;
        draw(encoder, matrix);
      }
      device.queue.writeBuffer(buffer, 0, floats);
    },
    dispose: () => pass.dispose(),
  };
}

function createShadowMap(
  { device, resources, bindings }: Stage,
  size: number,
  layers: number,
): GPUTexture {
  const width = Math.min(size, device.limits.maxTextureDimension2D);
  const map = resources.texture({
    size: [width, width, layers],
    format: DEPTH_FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  bindings.set(MAP_BINDING, map.createView({ dimension: "2d-array" }));
  bindings.set(
    SAMPLER_BINDING,
    device.createSampler({ compare: "less-equal", minFilter: "linear", magFilter: "linear" }),
  );
  return map;
}

/** Returns a function that draws one cascade, with the camera's frame uniforms but `matrix`. */
function createCascadeRenderer(
  stage: Stage,
  entries: readonly GPUBindGroupLayoutEntry[],
  casters: BatchSet,
  view: GPUTextureView,
): (encoder: GPUCommandEncoder, matrix: Matrix) => void {
  const floats = stage.frame.floats.slice();
  const buffer = stage.resources.buffer(GPUBufferUsage.UNIFORM, floats);
  const list = new DrawList(stage, casters, stage.bindings.createGroup(entries, [{ buffer }]), {
    colorFormats: [],
    depthStencilFormat: DEPTH_FORMAT,
  });
  return (encoder, matrix) => {
    floats.set(stage.frame.floats);
    floats.set(matrix);
    stage.device.queue.writeBuffer(buffer, 0, floats, 0, stage.frame.uploadLength);
    list.cull(matrix);
    const pass = encoder.beginRenderPass({
      colorAttachments: [],
      depthStencilAttachment: {
        view,
        depthLoadOp: "clear",
        depthStoreOp: "store",
        depthClearValue: 1,
      },
    });
    stage.stats.shadowDraws += list.draw(pass, "opaque");
    pass.end();
  };
}
