/** Runs a `kind: pass` file in a host renderer, which defines the pass points and their order. */

import { formatMessage } from "../../format/messages.ts";
import type { PassPoint } from "../../format/module.ts";
import { createControls, type PassControls } from "../../renderer/custom-pass/controls.ts";
import { copyImage, createColorOnlyTarget } from "../../renderer/custom-pass/pass-target.ts";
import { createPassVersion, type PassHost } from "../../renderer/custom-pass/versions.ts";
import { ResourceTracker } from "../../renderer/view/resources.ts";
import { HDR_FORMAT, RenderTargets } from "../../renderer/view/targets.ts";
import { ResourceBinder } from "../../runtime/bindings/binder.ts";
import type { PassSource } from "../../runtime/bindings/types.ts";
import { createVersionTracker } from "../../runtime/bindings/version-tracker.ts";
import type { PassOptions } from "../../runtime/pipelines/types.ts";
import type { Runtime } from "../../runtime/types.ts";

export interface CustomPassOptions extends Pick<PassOptions, "layout" | "bindGroup" | "features"> {
  /** The pass points of the host's frame, each with the format of its color target. */
  readonly points: Readonly<Partial<Record<PassPoint, GPUTextureFormat>>>;
  /** Returns the single-sampled scene depth. Called only for a pass with `input: depth`. */
  depth(): GPUTextureView;
}

export interface HostedPass<Bindings> extends PassControls<Bindings> {
  /**
   * Draws into the color target `picture`, which needs `COPY_SRC` usage for `input: color`. Does
   * nothing unless `at` is the pass's point.
   */
  run(encoder: GPUCommandEncoder, at: PassPoint, picture: GPUTexture): void;
  dispose(): void;
}

export function addCustomPass<Bindings>(
  runtime: Runtime,
  source: PassSource<Bindings>,
  options: CustomPassOptions,
): HostedPass<Bindings> {
  const [controls, settings] = createControls(source, "hd");
  const host = createPassHost(runtime, options);
  const versions = createVersionTracker(source, (record) =>
    createPassVersion(host, settings, record),
  );
  let isDisposed = false;

  /** Evaluated on each call, because a hot reload can change `at`. */
  function hasPassPoint(): boolean {
    const { name, at } = source.record;
    if (options.points[at as PassPoint]) return true;
    const availablePoints = Object.keys(options.points).join(", ") || "none";
    const message = formatMessage`the pass is skipped: options.points has no \`${at}\` (available: ${availablePoints})`;
    runtime.report("render.hd.pass-point-skipped", name, message);
    return false;
  }

  const removePrewarmHook = runtime.onPrewarm(() => {
    if (hasPassPoint()) versions.declareLatest();
    return [];
  });
  const methods: Pick<HostedPass<Bindings>, "run" | "dispose"> = {
    run(encoder, at, texture) {
      const version =
        controls.enabled && !isDisposed && hasPassPoint() ? versions.get() : undefined;
      if (version?.at !== at || !version.isReady()) return;
      const colorTarget = { texture, view: texture.createView({ format: options.points[at] }) };
      version.draw(encoder, colorTarget, colorTarget);
    },
    dispose() {
      isDisposed = true;
      removePrewarmHook();
      host.resources.dispose();
    },
  };
  return Object.assign(controls, methods) as HostedPass<Bindings>;
}

function createPassHost(runtime: Runtime, options: CustomPassOptions): PassHost {
  const { points, depth, features = [] } = options;
  const resources = new ResourceTracker(runtime.device);
  const copies = new RenderTargets(resources, HDR_FORMAT, 1);
  return {
    runtime,
    resources,
    features,
    binder: new ResourceBinder({ runtime, resources }),
    getFrameGroup: () => options,
    createTarget({ at }) {
      const format = points[at as PassPoint] as GPUTextureFormat;
      return {
        ...createColorOnlyTarget(format),
        getColor: (encoder, colorTarget) => copyImage(encoder, colorTarget, format, copies).view,
        getDepth: () => depth(),
      };
    },
  };
}
