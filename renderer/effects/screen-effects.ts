/** Runs `kind: post` shaders over a view's color target, with one runtime pass per slot. */

import { ALL_CAPABILITIES } from "../../format/host-capabilities.ts";
import { MAX_SCREEN_EFFECTS } from "../../format/limits.ts";
import { formatMessage } from "../../format/messages.ts";
import type { ScreenEffectSlot } from "../../format/record.ts";
import type { AnyFamily, AnyMaterial, Pass, SceneManifest } from "../../runtime/index.ts";
import { addEffectPass } from "../../runtime/pipelines/effect-pass.ts";
import { registry } from "../../runtime/registry.ts";
import type { Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { getStepFormat } from "../view/screen.ts";
import { createEffectBindGroups, type EffectBindGroups } from "./effect-bind-groups.ts";
import { createEffectStep } from "./effect-step.ts";

/** A scene's effects, or a list of effects and of shaders that run with their defaults. */
export type EffectList = SceneManifest | readonly (AnyMaterial | AnyFamily)[];

export interface ScreenEffects extends Extension {
  /** Replaces the effect list, starting with the next frame. Imported effects are prewarmed. */
  show(list: EffectList): void;
}

const SLOTS: readonly ScreenEffectSlot[] = ["beforeTonemap", "afterTonemap"];

/** Runs up to four effects, one render pass each. Effects in one slot run in `list` order. */
export function screenEffects(list: EffectList = []): ScreenEffects {
  let getEffects = createEffectsGetter(list);
  return {
    name: "screenEffects",
    show(next) {
      for (const effect of getEffects()) registry.collector?.onUnassigned(effect);
      getEffects = createEffectsGetter(next);
    },
    install: (stage) => installScreenEffects(stage, () => getEffects()),
  };
}

/** A scene's `screenEffects` is read on every call, because a hot reload replaces that array. */
function createEffectsGetter(list: EffectList): () => readonly AnyMaterial[] {
  if ("uses" in list) return () => list.screenEffects ?? [];
  if (list.length > MAX_SCREEN_EFFECTS) {
    throw new RangeError(
      formatMessage`screenEffects(): a view supports at most ${MAX_SCREEN_EFFECTS} screen effects, got ${list.length}.`,
    );
  }
  const effects = list.map(toEffect);
  return () => effects;
}

/** Checks `item` at run time: untyped callers may pass a path, a surface or a `kind: pass` file. */
function toEffect(item: AnyMaterial | AnyFamily): AnyMaterial {
  const effect: AnyMaterial = Object(item).defaults ?? item;
  if (effect?.family?.record.kind === "post") return effect;
  const name = effect?.record?.name ?? item;
  throw new TypeError(
    formatMessage`screenEffects(): "${name}" is not a screen effect. Import a shader with \`//! kind: post\`.`,
  );
}

function installScreenEffects(
  stage: Stage,
  getEffects: () => readonly AnyMaterial[],
): ExtensionHooks {
  const groups = createEffectBindGroups(stage);
  const passes = SLOTS.map((slot) => addPass(stage, groups, slot, getEffects));
  const stopPrewarming = stage.runtime.onPrewarm(() =>
    getEffects().map((effect) => [effect] as const),
  );
  // One step per list index and slot. A step is skipped unless that effect uses that slot.
  const steps = passes.flatMap((pass, slotIndex) =>
    Array.from({ length: MAX_SCREEN_EFFECTS }, (_, index) =>
      createEffectStep(stage, groups, pass, SLOTS[slotIndex]!, () => getEffects()[index]),
    ),
  );
  return {
    steps,
    dispose() {
      stopPrewarming();
      for (const pass of passes) pass.dispose();
      for (const effect of getEffects()) registry.collector?.onUnassigned(effect);
    },
  };
}

function addPass(
  { runtime, targets, features }: Stage,
  groups: EffectBindGroups,
  slot: ScreenEffectSlot,
  listMaterials: () => readonly AnyMaterial[],
): Pass {
  return addEffectPass(runtime, slot, {
    listMaterials,
    layout: groups.layout,
    bindGroup: () => groups.getBindGroup(targets.color),
    format: getStepFormat(targets, slot),
    supplies: ALL_CAPABILITIES,
    features,
  });
}
