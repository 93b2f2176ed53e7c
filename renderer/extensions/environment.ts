import { backdropPass, environmentMap } from "../../prelude/generated/chunks.ts";
import { FRAGMENT, VERTEX } from "../view/bindings.ts";
import type { Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { computeCapacity } from "../view/resources.ts";
import { appendFullscreenVertexStage } from "../view/screen.ts";
import { HDR_FORMAT } from "../view/targets.ts";
import { EnvironmentBaker } from "./environment-baker.ts";
import { type Panorama, uploadPanorama } from "./panorama.ts";

const MAP_BINDING = 8;
const SAMPLER_BINDING = 9;

/** The smallest face size that has one mip level per roughness level. */
const MIN_SIZE = 16;

/** WebGPU's default `maxTextureDimension2D`. */
const MAX_SIZE = 8192;

export interface EnvironmentOptions {
  /** Default: 1. */
  readonly intensity?: number;
  /** Whether the panorama is drawn behind the scene instead of `background`. Default: true. */
  readonly backdrop?: boolean;
  /** The cube map's face size, rounded up to a power of two from 16 to 8192. Default: 256. */
  readonly size?: number;
}

/** Image-based lighting from `panorama`. It replaces the view's `ambient` colors. */
export function environment(panorama: Panorama, options: EnvironmentOptions = {}): Extension {
  const { intensity = 1, backdrop = true, size = 256 } = options;
  return {
    name: "environment",
    features: [environmentMap],
    bindings: [
      { binding: MAP_BINDING, visibility: VERTEX | FRAGMENT, texture: { viewDimension: "cube" } },
      { binding: SAMPLER_BINDING, visibility: VERTEX | FRAGMENT, sampler: {} },
    ],
    install(stage) {
      const width = computeCapacity(Math.max(size || 0, MIN_SIZE));
      const baker = new EnvironmentBaker(stage, Math.min(width, MAX_SIZE));
      let unbaked: GPUTexture | undefined = uploadPanorama(stage, panorama);
      stage.bindings.set(MAP_BINDING, baker.cube.createView({ dimension: "cube" }));
      stage.bindings.set(SAMPLER_BINDING, baker.sampler);
      return {
        update() {
          if (!unbaked || !baker.bake(unbaked, intensity)) return;
          stage.resources.free(unbaked);
          unbaked = undefined;
        },
        ...(backdrop && createBackdropHooks(stage)),
      };
    },
  };
}

function createBackdropHooks({ runtime, pass, group, targets }: Stage): ExtensionHooks {
  const handle = runtime.pipeline({
    name: "backdrop",
    code: appendFullscreenVertexStage(backdropPass),
    layouts: [group.layout],
    state: {
      vertex: {},
      fragment: { targets: [{ format: HDR_FORMAT }] },
      depthStencil: {
        format: targets.depthFormat,
        depthWriteEnabled: false,
        depthCompare: "less-equal",
      },
      multisample: { count: targets.sampleCount },
    },
    bindGroups: () => [group.bindGroup()],
    pass,
  });
  return {
    drawBackground(pass) {
      const pipeline = handle.get();
      if (!pipeline) return;
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group.bindGroup());
      pass.draw(3);
    },
  };
}
