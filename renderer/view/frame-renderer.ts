/** The device state of a view for one depth format: its stage, passes and installed extensions. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import type { AnyMaterial, MaterialUse, MeshKind, Runtime } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import type { TreeObserver } from "../tree/node.ts";
import { FRAME_BINDING } from "./bindings.ts";
import type { Extension, ExtensionHooks, FrameStats, Stage } from "./extension.ts";
import { MainPass } from "./main-pass.ts";
import { type openOutput, setSize, toTextureSize, type ViewTarget } from "./output.ts";
import { createTonemapStep, runSteps } from "./screen.ts";
import { createStage } from "./stage.ts";

/** The parts of a view that outlive its frame renderer. */
export interface FrameRendererOptions {
  readonly view: Stage["settings"];
  readonly target: ViewTarget;
  readonly output: ReturnType<typeof openOutput>;
  readonly use: readonly Extension[];
  readonly stats: FrameStats;
}

interface FrameRenderer {
  readonly stage: Stage;
  render(time: number): void;
  dispose(): void;
}

export function createFrameRenderer(
  runtime: Runtime,
  { view, target, output, use, stats }: FrameRendererOptions,
  depthFormat: GPUTextureFormat,
): FrameRenderer {
  const { device } = runtime;
  const { root } = view;
  const [stage, hooks] = createStage(runtime, view, output.format, depthFormat, use, stats);
  const { frame, entities, targets, resources } = stage;
  const frameBuffer = resources.buffer(GPUBufferUsage.UNIFORM, frame.floats);
  stage.bindings.set(FRAME_BINDING, { buffer: frameBuffer });
  const mainPass = new MainPass(stage, hooks);
  const tonemap = createTonemapStep(stage);
  const steps = [tonemap, ...hooks.flatMap(({ steps = [] }) => steps)];
  const observer = createTreeObserver(stage, hooks, use);
  const stopPrewarming = runtime.onPrewarm((options) => {
    installProgramExtension();
    for (const hook of hooks) hook.prewarm?.(options);
    return collectMaterialUses(stage, programHooks !== undefined);
  });
  let programHooks: ExtensionHooks | undefined;
  root.watch(observer);

  /** The first program may be created after the view, so each prewarm and frame checks again. */
  function installProgramExtension(): void {
    if (programHooks || !registry.hasPrograms) return;
    programHooks = (registry.programExtension as Extension["install"])?.(stage);
    if (programHooks) hooks.push(programHooks);
  }

  function render(time: number): void {
    installProgramExtension();
    runtime.update();
    // `isReady()` starts the compilation, so call it on both without short-circuiting.
    const isKernelReady = entities.table.kernel.isReady();
    const isTonemapReady = tonemap.isReady();
    if (!target.width || !target.height || !isKernelReady || !isTonemapReady) return;
    // The page may have set a canvas size that exceeds the device's texture limit.
    setSize(target, toTextureSize(device, target.width, target.height));
    const { width, height } = target;
    stats.draws = stats.shadowDraws = 0;
    targets.displaySize = [width, height];
    targets.sceneSize = toTextureSize(device, width * view.renderScale, height * view.renderScale);
    frame.update(view, time, width / height, targets.sceneSize);
    device.queue.writeBuffer(frameBuffer, 0, frame.floats, 0, frame.uploadLength);
    for (const hook of hooks) hook.update?.();

    const encoder = device.createCommandEncoder();
    entities.sync(encoder);
    for (const hook of hooks) hook.prepare?.(encoder);
    mainPass.draw(encoder);
    runSteps(encoder, targets, steps, output.acquireImage());
    device.queue.submit([encoder.finish()]);
    output.present?.();
  }

  function dispose(): void {
    root.unwatch(observer);
    stopPrewarming();
    for (const hook of hooks) hook.dispose?.();
    resources.dispose();
  }

  return { stage, render, dispose };
}

/** Forwards tree events to the entity registry and to the extensions' hooks. */
function createTreeObserver(
  { entities }: Stage,
  hooks: ExtensionHooks[],
  use: readonly Extension[],
): TreeObserver {
  return {
    entered(node) {
      if (node.needs && !use.some(({ name }) => name === node.needs)) {
        throw new Error(
          formatMessage`To draw this node, add ${node.needs}() to the view's \`use\`.`,
        );
      }
      entities.entered(node);
      for (const hook of hooks) hook.entered?.(node);
    },
    changed: (node) => entities.changed(node),
    left(node) {
      for (const hook of hooks) hook.left?.(node);
      entities.left(node);
    },
  };
}

/** Returns each material in the tree once, with the mesh kinds that use it. */
function collectMaterialUses(
  { entities, runtime }: Stage,
  canDrawPrograms: boolean,
): Iterable<MaterialUse> {
  const uses = new Map<AnyMaterial, MeshKind[]>();
  for (const entity of entities.all) {
    if (!entity) continue;
    const { material, kind } = entity.mesh;
    if (material) {
      const kinds = getOrInsertComputed(uses, material, () => []);
      if (!kinds.includes(kind)) kinds.push(kind);
    } else if (!canDrawPrograms) {
      // No compiled source has been defined, so this program's WGSL is a plain string.
      runtime.report(
        "render.program.failed",
        "program",
        formatMessage`import its WGSL, or tag it with \`wgsl\``,
      );
    }
  }
  return uses;
}
