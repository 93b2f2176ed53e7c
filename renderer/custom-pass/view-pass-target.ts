/** The render target and the color and depth inputs of a custom fragment pass in a view. */

import type { ModuleRecord } from "../../format/module.ts";
import { copyPass } from "../../prelude/generated/chunks.ts";
import type { ScreenStep, Stage } from "../view/extension.ts";
import type { RenderImage } from "../view/resources.ts";
import { getStepFormat, screenFilter } from "../view/screen.ts";
import { HDR_FORMAT } from "../view/targets.ts";
import { createDepthCopier } from "./depth-copier.ts";
import { copyImage, createColorOnlyTarget, type PassTarget } from "./pass-target.ts";

type ColorPassTarget = Omit<PassTarget, "getDepth">;

export function createViewPassTarget(stage: Stage, { at, reads = [] }: ModuleRecord): PassTarget {
  const colorTarget =
    at === "afterOpaque"
      ? createSceneTarget(stage)
      : createScreenTarget(stage, at!, reads.includes("color"));
  const copier = reads.includes("depth") ? createDepthCopier(stage) : undefined;
  return {
    ...colorTarget,
    isReady: () => colorTarget.isReady() && (copier?.isReady() ?? true),
    getDepth: (encoder) => copier!.copy(encoder).view,
  };
}

/** The main pass resumes afterward, so this renders to its attachments, multisampled or not. */
function createSceneTarget({ targets }: Stage): ColorPassTarget {
  return {
    state: {
      ...createColorOnlyTarget(HDR_FORMAT).state,
      depthStencil: {
        format: targets.depthFormat,
        depthWriteEnabled: false,
        depthCompare: "always",
      },
      multisample: { count: targets.sampleCount },
    },
    inPlace: true,
    isReady: () => true,
    getColor: (encoder, source) => copyImage(encoder, source, HDR_FORMAT, targets).view,
    beginPass: (encoder) => targets.beginPass(encoder),
  };
}

function createScreenTarget(
  stage: Stage,
  at: ScreenStep["at"],
  readsColor: boolean,
): ColorPassTarget {
  const format = getStepFormat(stage.targets, at);
  if (format.endsWith("-srgb")) return createSrgbScreenTarget(stage, at, format);
  const colorOnly = createColorOnlyTarget(format);
  const copier = readsColor ? screenFilter(stage, { name: "copy", at, code: copyPass }) : undefined;
  return {
    state: colorOnly.state,
    inPlace: !copier,
    isReady: () => copier?.isReady() ?? true,
    getColor: (_, source) => source.view,
    beginPass(encoder, source, target) {
      copier?.draw(encoder, source, target);
      return colorOnly.beginPass(encoder, source, target);
    },
  };
}

/**
 * The device decodes an sRGB texture on read and encodes it on write. A pass must see display
 * color on every target, so it renders to a byte-for-byte copy in the non-sRGB format.
 */
function createSrgbScreenTarget(
  stage: Stage,
  at: ScreenStep["at"],
  srgbFormat: GPUTextureFormat,
): ColorPassTarget {
  const { targets } = stage;
  const format = srgbFormat.replace("-srgb", "") as GPUTextureFormat;
  const colorOnly = createColorOnlyTarget(format);
  const copier = screenFilter(stage, { name: "copy", at, code: copyPass });
  let outputImage: RenderImage;
  return {
    state: colorOnly.state,
    inPlace: false,
    isReady: copier.isReady,
    getColor: (encoder, source) => copyImage(encoder, source, format, targets).view,
    beginPass(encoder, source) {
      outputImage = copyImage(encoder, source, format, targets, "pass output");
      return colorOnly.beginPass(encoder, outputImage, outputImage);
    },
    finishPass(encoder, source, target) {
      // The view's target may lack `COPY_DST` usage, so a draw fills it.
      encoder.copyTextureToTexture(outputImage, source, [...targets.displaySize]);
      copier.draw(encoder, source, target);
    },
  };
}
