/** Creates a pipeline's bind groups from resources that are given by name. */

import { formatMessage } from "../../format/messages.ts";
import type { PipelineState, PipelineVersion } from "./pipelines.ts";
import type { BindGroupHandle, BindingResource } from "./types.ts";

export type Resources = Readonly<Record<string, BindingResource | undefined>>;

export interface BindGroupState extends BindGroupHandle {
  readonly pipeline: PipelineState;
  readonly group: number;
  readonly resources: Resources;
  bindGroup: GPUBindGroup;
}

/** A group that the pipeline does not use is empty. A pass can still set it. */
export function createBindGroup(
  { runtime, request, bindings }: PipelineVersion,
  group: number,
  resources: Resources,
): GPUBindGroup {
  const entries = bindings
    .filter((binding) => binding.group === group)
    .map(({ name, entry }) => {
      const resource = Object.hasOwn(resources, name) && resources[name];
      if (!resource) {
        throw new TypeError(
          formatMessage`createBindGroup(): group ${group} of ${request.name} needs a resource for ${name}.`,
        );
      }
      return { binding: entry.binding, resource: toBindingResource(entry, resource) };
    });
  const layout = request.layouts[group] ?? runtime.layout([]);
  return runtime.device.createBindGroup({ label: request.name, layout, entries });
}

/** Not every browser binds a `GPUBuffer` or a `GPUTexture` directly. */
function toBindingResource(
  { buffer, texture, storageTexture }: GPUBindGroupLayoutEntry,
  resource: BindingResource,
): GPUBindingResource {
  if ("createView" in resource)
    return resource.createView({ dimension: (texture ?? storageTexture)?.viewDimension });
  if (!buffer) return resource;
  const range = ("buffer" in resource ? resource : { buffer: resource }) as GPUBufferBinding;
  // The default size reaches the buffer's end, which leaves no room for a dynamic offset.
  return buffer.hasDynamicOffset ? { size: buffer.minBindingSize, ...range } : range;
}
