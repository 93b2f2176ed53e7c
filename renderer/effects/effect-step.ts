/** Draws one entry of a view's effect list, and keeps its output if it calls `previous_color()`. */

import type { ScreenEffectSlot } from "../../format/record.ts";
import type { AnyMaterial, Draw, Pass } from "../../runtime/index.ts";
import type { ScreenStep, Stage } from "../view/extension.ts";
import { type RenderImage, toImage } from "../view/resources.ts";
import { getStepFormat } from "../view/screen.ts";
import type { EffectBindGroups } from "./effect-bind-groups.ts";

export function createEffectStep(
  { runtime, resources, targets }: Stage,
  groups: EffectBindGroups,
  pass: Pass,
  at: ScreenEffectSlot,
  getEffect: () => AnyMaterial | undefined,
): ScreenStep {
  const format = getStepFormat(targets, at);
  let draw: Draw | undefined;
  /** The effect that `history` belongs to. Undefined unless this frame draws one that reads it. */
  let historyOwner: AnyMaterial | undefined;
  let history: RenderImage | undefined;

  function freeHistory(): void {
    resources.free(history?.texture);
    history = undefined;
  }

  function getHistory({ width, height }: GPUTexture): RenderImage {
    if (history?.texture.width !== width || history.texture.height !== height) freeHistory();
    history ??= toImage(
      resources.texture({ size: [width, height], format, usage: GPUTextureUsage.COPY_DST }),
    );
    return history;
  }

  function drawEffect(
    encoder: GPUCommandEncoder,
    group: GPUBindGroup,
    { view }: RenderImage,
  ): void {
    const renderPass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
    });
    renderPass.setBindGroup(0, group);
    runtime.bind(renderPass, draw!);
    renderPass.draw(3, 1, 0, draw!.row);
    renderPass.end();
  }

  return {
    at,
    isReady() {
      const effect = getEffect();
      draw = effect && pass.draw(effect);
      const owner =
        draw && effect?.family.record.requires?.includes("previousColor") ? effect : undefined;
      if (owner !== historyOwner) freeHistory();
      historyOwner = owner;
      return !!draw;
    },
    draw(encoder, source, target) {
      const previous = historyOwner && getHistory(source.texture);
      const group = groups.getBindGroup(source, previous);
      drawEffect(encoder, group, target);
      if (!previous) return;
      const size = [source.texture.width, source.texture.height] as const;
      // After the tonemap, `target` can be the view's own, which need not allow copies.
      const output = at === "beforeTonemap" ? target : targets.getImage("history", format, size);
      if (output !== target) drawEffect(encoder, group, output);
      encoder.copyTextureToTexture(output, previous, [...size]);
    },
  };
}
