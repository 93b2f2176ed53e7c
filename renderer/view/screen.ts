/** Runs the tonemap and the other screen steps, from the HDR scene to the view's target. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { pl_Corner, pl_corner, tonemapPass } from "../../prelude/generated/chunks.ts";
import {
  createBilinearSampler,
  createSequentialBindGroup,
  getSequentialLayout,
} from "./bindings.ts";
import { SCREEN_POINTS, type ScreenStep, type Stage } from "./extension.ts";
import type { RenderImage } from "./resources.ts";
import { HDR_FORMAT, type RenderTargets } from "./targets.ts";

const getPointIndex = (at: ScreenStep["at"]): number => SCREEN_POINTS.indexOf(at);

/** Returns the format of the image that a step at the point `at` renders to. */
export function getStepFormat(targets: RenderTargets, at: ScreenStep["at"]): GPUTextureFormat {
  return getPointIndex(at) < getPointIndex("tonemap") ? HDR_FORMAT : targets.displayFormat;
}

/** Appends a full-screen vertex stage that outputs UV at location 0. Draw three vertices. */
export function appendFullscreenVertexStage(fragment: string): string {
  return fragment + pl_Corner.code + pl_corner.code;
}

/** Fills `view`, with a `pipeline` whose code came from `appendFullscreenVertexStage`. */
export function drawFullscreen(
  encoder: GPUCommandEncoder,
  view: GPUTextureView,
  pipeline: GPURenderPipeline,
  group: GPUBindGroup,
): void {
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
  pass.draw(3);
  pass.end();
}

interface FilterOptions {
  readonly name: string;
  readonly at: ScreenStep["at"];
  /** A fragment stage with UV at location 0. Bindings: 0 input image, 1 sampler, 2 `uniforms`. */
  readonly code: string;
  readonly uniforms?: GPUBuffer;
  readonly constants?: Record<string, number>;
}

/** Creates a screen step that computes each pixel from the previous step's output. */
export function screenFilter(stage: Stage, options: FilterOptions): ScreenStep {
  const { runtime, device, targets } = stage;
  const { name, at, code, uniforms, constants } = options;
  const sampler = createBilinearSampler(device);
  const bindingLayouts = [{ texture: {} }, { sampler: {} }, ...(uniforms ? [{ buffer: {} }] : [])];
  const layout = getSequentialLayout(runtime, bindingLayouts);
  const groups = new WeakMap<RenderImage, GPUBindGroup>();
  const getBindGroup = (source: RenderImage): GPUBindGroup =>
    getOrInsertComputed(groups, source, () =>
      createSequentialBindGroup(device, layout, [
        source.view,
        sampler,
        ...(uniforms ? [{ buffer: uniforms }] : []),
      ]),
    );
  const pipeline = runtime.pipeline({
    name,
    code: appendFullscreenVertexStage(code),
    layouts: [layout],
    state: {
      vertex: {},
      fragment: { targets: [{ format: getStepFormat(targets, at) }], constants },
    },
    bindGroups: () => [getBindGroup(targets.color)],
    pass: stage.pass,
  });
  return {
    at,
    isReady: () => !!pipeline.get(),
    draw: (encoder, source, { view }) =>
      drawFullscreen(encoder, view, pipeline.get()!, getBindGroup(source)),
  };
}

export function createTonemapStep(stage: Stage): ScreenStep {
  const { device, resources, settings, targets } = stage;
  const uniforms = resources.buffer(GPUBufferUsage.UNIFORM, Float32Array.BYTES_PER_ELEMENT);
  const isSrgbTarget = targets.displayFormat.endsWith("-srgb");
  const filter = screenFilter(stage, {
    name: "tonemap",
    at: "tonemap",
    code: tonemapPass,
    uniforms,
    constants: { encode: isSrgbTarget ? 0 : 1 },
  });
  return {
    ...filter,
    draw(encoder, source, target) {
      device.queue.writeBuffer(uniforms, 0, Float32Array.of(settings.exposure));
      filter.draw(encoder, source, target);
    },
  };
}

/** The last step without `inPlace` renders to `output`. Earlier ones ping-pong between images. */
export function runSteps(
  encoder: GPUCommandEncoder,
  targets: RenderTargets,
  steps: readonly ScreenStep[],
  output: RenderImage,
): void {
  const ready = steps
    .filter((step) => step.isReady())
    .sort((a, b) => getPointIndex(a.at) - getPointIndex(b.at));
  const last = ready.findLast((step) => !step.inPlace);
  let source = targets.color;
  for (const step of ready) {
    let target = source;
    if (step === last) target = output;
    else if (!step.inPlace) target = getPingPongTarget(targets, step, source);
    step.draw(encoder, source, target);
    source = target;
  }
}

/** Returns a render target for a step that is a different image from `source`. */
function getPingPongTarget(
  targets: RenderTargets,
  { at }: ScreenStep,
  source: RenderImage,
): RenderImage {
  const isHdr = getPointIndex(at) < getPointIndex("tonemap");
  const name = isHdr ? "color" : "display";
  const size = isHdr ? targets.sceneSize : targets.displaySize;
  const format = getStepFormat(targets, at);
  const image = targets.getImage(name, format, size);
  return image === source ? targets.getImage(`${name} alternate`, format, size) : image;
}
