/** A view renders one scene graph, with one camera, to one target. */

import { formatMessage } from "../../format/messages.ts";
import type { RuntimeCore } from "../../runtime/core.ts";
import type { MaterialUse, Runtime } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import { hasCustomState } from "../../runtime/support/flags.ts";
import { SceneNode } from "../tree/node.ts";
import type { Extension, FrameStats } from "./extension.ts";
import { createFrameRenderer, type FrameRendererOptions } from "./frame-renderer.ts";
import { openOutput, setSize, toTextureSize, type ViewTarget } from "./output.ts";
import { applyDefaults, type SettingsOptions, type ViewSettings } from "./settings.ts";
import { DEPTH_FORMAT, DEPTH_STENCIL_FORMAT } from "./targets.ts";

export interface ViewOptions extends SettingsOptions {
  /** Default: a new, empty group. */
  readonly root?: SceneNode;
  /** The extensions to install, such as `[shadows(), fog(), fxaa()]`. */
  readonly use?: readonly Extension[];
}

export interface View extends ViewSettings {
  readonly root: SceneNode;
  readonly stats: Readonly<FrameStats>;
  /** Draws a frame at the target's current size. `time` is the application's, in seconds. */
  render(time?: number): void;
  /** Sets the canvas size in pixels, scaled down if it exceeds `maxTextureDimension2D`. */
  resize(width: number, height: number): void;
  /** Frees the view's GPU resources. Another view can reuse the tree and its materials. */
  dispose(): void;
}

/** Create the view before `runtime.prewarm()`, which then builds all of the view's pipelines. */
export function renderTree(runtime: Runtime, target: ViewTarget, options: ViewOptions = {}): View {
  const { device } = runtime;
  const { root = new SceneNode(), use = [] } = options;
  const output = openOutput(device, target);
  const stats: FrameStats = { draws: 0, shadowDraws: 0 };
  const view: View = { ...applyDefaults(options), root, stats, render, resize, dispose };
  const parts: FrameRendererOptions = { view, target, output, use, stats };
  // Added first, so that the hooks of a replaced renderer do not run.
  const stopPrewarming = runtime.onPrewarm(addStencilIfNeeded);
  let hasStencil = isStencilImported();
  let renderer = createFrameRenderer(
    runtime,
    parts,
    hasStencil ? DEPTH_STENCIL_FORMAT : DEPTH_FORMAT,
  );
  let isDisposed = false;

  /**
   * Every pipeline of the main pass depends on the depth format, so the renderer is replaced, once.
   * Returns the materials whose pipelines the prewarm must build again.
   */
  function addStencilIfNeeded(): MaterialUse[] {
    if (!hasCustomState || hasStencil) return [];
    if (!renderer.stage.entities.hasStencilMaterial && !isStencilImported()) return [];
    hasStencil = true;
    renderer.dispose();
    renderer = createFrameRenderer(runtime, parts, DEPTH_STENCIL_FORMAT);
    const { paramAllocator } = runtime as RuntimeCore;
    return [...registry.imported.materials]
      .filter(paramAllocator.has)
      .map((material) => [material]);
  }

  function render(time = 0): void {
    if (isDisposed) throw new Error(formatMessage`render(): this view has been disposed.`);
    // A prewarm rejects only if its runtime is disposed meanwhile, which can be ignored.
    if (hasCustomState && !hasStencil && renderer.stage.entities.hasStencilMaterial)
      Promise.allSettled([runtime.prewarm({ materials: [] })]);
    renderer.render(time);
  }

  function resize(width: number, height: number): void {
    setSize(target, toTextureSize(device, width, height));
  }

  function dispose(): void {
    if (isDisposed) return;
    isDisposed = true;
    stopPrewarming();
    renderer.dispose();
  }

  return view;
}

function isStencilImported(): boolean {
  if (!hasCustomState) return false;
  return [...registry.imported.materials].some(({ record }) => record.stencil);
}
