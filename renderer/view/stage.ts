/** Creates a view's `Stage`, registers its main pass with the runtime and installs extensions. */

import { ALL_CAPABILITIES } from "../../format/host-capabilities.ts";
import type { Pass, Runtime } from "../../runtime/index.ts";
import { staticMesh } from "../../runtime/meshes/static.ts";
import {
  hasCustomState,
  hasHostCapabilities,
  hasWrapperExtensions,
} from "../../runtime/support/flags.ts";
import { type Entity, EntityRegistry } from "../draw/entities.ts";
import { GeometryBuffers } from "../draw/geometry-buffers.ts";
import { ModelTable } from "../draw/model-table.ts";
import { FrameBindings, getCoreBindings } from "./bindings.ts";
import type { DrawStyle, Extension, ExtensionHooks, FrameStats, Stage } from "./extension.ts";
import { FrameUniforms } from "./frame.ts";
import { ResourceTracker } from "./resources.ts";
import { DEPTH_STENCIL_FORMAT, HDR_FORMAT, RenderTargets } from "./targets.ts";

export function createStage(
  runtime: Runtime,
  settings: Stage["settings"],
  format: GPUTextureFormat,
  depthFormat: GPUTextureFormat,
  use: readonly Extension[],
  stats: FrameStats,
): [Stage, ExtensionHooks[]] {
  const resources = new ResourceTracker(runtime.device);
  const sampleCount = use.find((extension) => extension.sampleCount)?.sampleCount ?? 1;
  const entries = [
    ...getCoreBindings(sampleCount > 1),
    ...use.flatMap(({ bindings = [] }) => bindings),
  ];
  const bindings = new FrameBindings(runtime, entries);
  const group = bindings.createGroup(entries);
  const features = use.flatMap(({ features = [] }) => features);
  const meshes = [staticMesh, ...use.flatMap(({ meshes = [] }) => meshes)];
  const pass = runtime.addPass({
    ...group,
    targets: [{ format: HDR_FORMAT }],
    depthStencil: { format: depthFormat, depthWriteEnabled: true, depthCompare: "less-equal" },
    sampleCount,
    listMaterials: () => stage.entities.all.map((entity) => entity?.mesh.material),
    // A game whose records require nothing ships no list.
    get supplies() {
      return hasHostCapabilities || hasWrapperExtensions ? ALL_CAPABILITIES : [];
    },
    // The view replaces a stage without a stencil buffer once a material needs one.
    ...(hasCustomState &&
      depthFormat !== DEPTH_STENCIL_FORMAT && { draws: ({ record }) => !record.stencil }),
    meshes,
    features,
    maskFeatures: use.flatMap(({ maskFeatures = [] }) => maskFeatures),
  });
  const hooks: ExtensionHooks[] = [];
  const getStyle = (entity: Entity): DrawStyle | undefined => {
    for (const { style } of hooks) {
      const override = style?.(entity);
      if (override) return override;
    }
    return getMaterialStyle(pass, entity);
  };
  const stage: Stage = {
    runtime,
    device: runtime.device,
    settings,
    resources,
    bindings,
    pass,
    group,
    features,
    meshes,
    frame: new FrameUniforms(),
    targets: new RenderTargets(resources, format, sampleCount, depthFormat),
    entities: new EntityRegistry(runtime, new ModelTable(runtime, resources, bindings), getStyle),
    geometries: new GeometryBuffers(resources),
    blended: new Map(),
    stats,
  };
  hooks.push(
    { dispose: () => pass.dispose() },
    ...use.map((extension) => extension.install?.(stage) ?? {}),
  );
  return [stage, hooks];
}

/** Returns the style with which `pass` draws an entity's material, if it has one. */
export function getMaterialStyle(pass: Pass, { mesh, step }: Entity): DrawStyle | undefined {
  if (!step) return undefined;
  const { material, queue, order } = step;
  const draw = pass.draw(material, mesh.kind);
  const { bounds, extensions, readsColor, readsDepth } = material.family.record;
  return draw && { draw, queue, order, bounds, extensions, readsColor, readsDepth };
}
