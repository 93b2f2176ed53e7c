/** Draws the scene in HDR: opaque meshes, blended meshes back to front, then additive meshes. */

import type { RenderQueue } from "../../format/render-state.ts";
import type { Vec2 } from "../../runtime/index.ts";
import { hasBlending, hasSceneReads } from "../../runtime/support/flags.ts";
import { BatchSet } from "../draw/batches.ts";
import { DrawList } from "../draw/draw-list.ts";
import { SortedList } from "../draw/sorted-list.ts";
import { toLinear } from "../tree/color.ts";
import {
  COLOR_BINDING,
  COLOR_SAMPLER_BINDING,
  createBilinearSampler,
  DEPTH_BINDING,
} from "./bindings.ts";
import type { ExtensionHooks, Stage } from "./extension.ts";
import type { RenderImage } from "./resources.ts";
import { HDR_FORMAT } from "./targets.ts";

export class MainPass {
  readonly #stage: Stage;
  readonly #hooks: readonly ExtensionHooks[];
  readonly #visible: DrawList;
  #sorted: SortedList | undefined;

  constructor(stage: Stage, hooks: readonly ExtensionHooks[]) {
    const { targets, bindings, group } = stage;
    this.#stage = stage;
    this.#hooks = hooks;
    this.#visible = new DrawList(stage, new BatchSet(stage, (entity) => entity.style), group, {
      colorFormats: [HDR_FORMAT],
      depthStencilFormat: targets.depthFormat,
      sampleCount: targets.sampleCount,
    });
    // Until a frame needs a copy, bind one zero texel, which shaders treat as no geometry.
    this.#bindCopy(DEPTH_BINDING, targets.depth, [1, 1]);
    this.#bindCopy(COLOR_BINDING, targets.color, [1, 1]);
    bindings.set(COLOR_SAMPLER_BINDING, createBilinearSampler(stage.device));
  }

  draw(encoder: GPUCommandEncoder): void {
    const { targets, frame, settings } = this.#stage;
    this.#visible.batches.update();
    this.#visible.cull(frame.viewProjection);
    const { color, depth, sceneSize } = targets;
    const depthCopy =
      hasSceneReads && this.#hasVisibleReader("readsDepth")
        ? this.#bindCopy(DEPTH_BINDING, depth, sceneSize)
        : undefined;
    const colorCopy =
      hasSceneReads && this.#hasVisibleReader("readsColor")
        ? this.#bindCopy(COLOR_BINDING, color, sceneSize)
        : undefined;
    const isSplit = depthCopy || colorCopy || this.#hooks.some((hooks) => hooks.afterOpaque);

    let pass = targets.beginPass(encoder, toLinear(settings.background), !isSplit);
    this.#drawQueue(pass, "opaque");
    if (isSplit) {
      pass.end();
      if (depthCopy) encoder.copyTextureToTexture(depth, depthCopy, [...sceneSize]);
      for (const hooks of this.#hooks) hooks.afterOpaque?.(encoder);
      if (colorCopy) encoder.copyTextureToTexture(color, colorCopy, [...sceneSize]);
      pass = targets.beginPass(encoder, undefined, true);
    }
    if (hasBlending) this.#sorted ??= new SortedList(this.#stage, this.#visible);
    this.#sorted?.sort();
    this.#drawQueue(pass, "blend");
    this.#drawQueue(pass, "add");
    this.#stage.stats.draws += this.#sorted?.draw(pass, "positiveOrders") ?? 0;
    pass.end();
  }

  #drawQueue(pass: GPURenderPassEncoder, queue: RenderQueue): void {
    const isOpaque = queue === "opaque";
    // A background that is drawn last shades fewer pixels, but it would cover a skybox or an outline.
    const isBackgroundFirst = isOpaque && this.#visible.hasOrderedBatches;
    if (isBackgroundFirst) this.#drawBackground(pass);
    const drawCount =
      queue === "blend" ? this.#sorted?.draw(pass, "otherOrders") : this.#visible.draw(pass, queue);
    this.#stage.stats.draws += drawCount ?? 0;
    if (isOpaque && !isBackgroundFirst) this.#drawBackground(pass);
    for (const hooks of this.#hooks) hooks.draw?.(pass, queue);
  }

  #drawBackground(pass: GPURenderPassEncoder): void {
    for (const hooks of this.#hooks) hooks.drawBackground?.(pass);
  }

  #hasVisibleReader(flag: "readsColor" | "readsDepth"): boolean {
    for (const batch of this.#visible.batches.list) {
      if (batch.style[flag] && this.#visible.getVisibleCount(batch)) return true;
    }
    for (const hooks of this.#hooks) if (hooks[flag]?.()) return true;
    return false;
  }

  /** Binds an image of `size` in the format of `source`, and returns it. */
  #bindCopy(binding: number, source: RenderImage, size: Vec2): RenderImage {
    const { targets, bindings } = this.#stage;
    const { format, sampleCount } = source.texture;
    const copy = targets.getImage(`copy ${binding}`, format, size, sampleCount);
    bindings.set(binding, copy.view);
    return copy;
  }
}
