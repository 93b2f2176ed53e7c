/** Generates TypeScript types for the resources that a program, raw material or pass declares. */

import { decodeValueLayout } from "../../format/decode-fields.ts";
import type { ModuleResource } from "../../format/module.ts";
import { formatValueType, formatVectorTuple } from "./value-types.ts";

/** Names are quoted, because not every WGSL identifier is a valid TypeScript identifier. */
export function declareBindings(resources: readonly ModuleResource[]): string {
  // `{}` would accept any key.
  if (resources.length === 0) return "export type Bindings = Record<string, never>;";
  const lines = resources.flatMap((resource) => [
    `  /** Group ${resource.group}, binding ${resource.entry.binding}. */`,
    `  ${JSON.stringify(resource.name)}: ${formatResourceType(resource)};`,
  ]);
  return ["export type Bindings = {", ...lines, "};"].join("\n");
}

function formatResourceType({ entry, layout }: ModuleResource): string {
  if (entry.sampler) return "shaderkiln.SamplerResource";
  if (!entry.buffer) return "shaderkiln.TextureResource";
  if (!layout) return "shaderkiln.BufferResource";
  return `${formatValueType(decodeValueLayout(layout), formatVectorTuple)} | shaderkiln.BufferResource`;
}
