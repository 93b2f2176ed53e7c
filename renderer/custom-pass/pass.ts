/** Wraps a `kind: pass` file in an extension that runs it every frame. */

import type { PassSource } from "../../runtime/bindings/types.ts";
import { createVersionTracker } from "../../runtime/bindings/version-tracker.ts";
import type { Values } from "../../runtime/index.ts";
import { ViewBinder } from "../programs/view-binder.ts";
import type { Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { createControls, type PassControls, type PassSettings } from "./controls.ts";
import { createPassVersion, type PassHost, type PassVersion } from "./versions.ts";
import { createViewPassTarget } from "./view-pass-target.ts";

export interface CustomPass<Bindings> extends Extension, PassControls<Bindings> {}

/** The insertion points that come after the main pass. */
const STEP_POINTS = ["beforeTonemap", "afterTonemap", "overlay"] as const;

/** Creates an extension for a view's `use`. Passes with the same `at` run in `use` order. */
export function customPass<Bindings>(
  source: PassSource<Bindings>,
  values: NoInfer<Values<Bindings>> = {},
): CustomPass<Bindings> {
  const [controls, settings] = createControls(source, "standard");
  const extension: Extension = {
    name: source.record.name,
    install: (stage) => installCustomPass(stage, source, controls, settings),
  };
  return Object.assign(controls.set(values), extension) as CustomPass<Bindings>;
}

/** A hot reload can change a pass's `at`, so the hooks dispatch on the active version. */
function installCustomPass(
  stage: Stage,
  source: PassSource<unknown>,
  pass: { readonly enabled: boolean },
  settings: PassSettings,
): ExtensionHooks {
  const binder = new ViewBinder(stage);
  const host: PassHost = {
    ...stage,
    binder,
    getFrameGroup: (code, visibility) => binder.getFrameGroup(code, visibility),
    createTarget: (record) => createViewPassTarget(stage, record),
  };
  const versions = createVersionTracker(source, (record) =>
    createPassVersion(host, settings, record),
  );
  /** Undefined in a frame that skips the pass. */
  let current: PassVersion | undefined;
  const drawAfterOpaque: ExtensionHooks["afterOpaque"] = (encoder) =>
    current!.draw(encoder, stage.targets.color, stage.targets.color);
  const hooks: ExtensionHooks = {
    prewarm: () => versions.declareLatest(),
    update() {
      binder.update();
      const version = pass.enabled ? versions.get() : undefined;
      current = version?.isReady() ? version : undefined;
      hooks.afterOpaque = current?.at === "afterOpaque" ? drawAfterOpaque : undefined;
    },
    steps: STEP_POINTS.map((at) => ({
      at,
      get inPlace() {
        return current?.inPlace;
      },
      isReady: () => current?.at === at,
      draw: (encoder, input, target) => current!.draw(encoder, input, target),
    })),
    dispose: () => binder.dispose(),
  };
  return hooks;
}
