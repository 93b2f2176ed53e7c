/**
 * The parts of the runtime and the scene renderer that only some records need. An emitted module
 * imports those of its record, so that a bundle has no others. `runtime/support/` implements them.
 */

import { decodeDeclarations } from "./decode.ts";
import type { FamilyRecord, MaterialRecord } from "./record.ts";
import { isBlended } from "./render-state.ts";

/** Each name is an export of `shaderkiln/internal`. */
export type SupportName =
  | "enableAlphaPrepass"
  | "enableArrayParams"
  | "enableBlending"
  | "enableCustomState"
  | "enableHostCapabilities"
  | "enableInstanceParams"
  | "enableSceneReads"
  | "enableTextures"
  | "enableWrapperExtensions";

/** A family record or a material record. Each rule reads the fields of both. */
export type SupportFields = Partial<Omit<FamilyRecord, "code" | "wrapper" | "textures">> &
  Partial<Omit<MaterialRecord, "values">> & {
    readonly nextPass?: unknown;
    readonly textures?: unknown;
  };

const CUSTOM_STATE_FIELDS = [
  "cull",
  "depthWrite",
  "depthCompare",
  "colorWrite",
  "depthBias",
  "stencil",
  "renderOrder",
  "nextPass",
] as const;

const SUPPORT_RULES: Readonly<Record<SupportName, (record: SupportFields) => unknown>> = {
  enableAlphaPrepass: ({ alphaPrepass }) => alphaPrepass,
  enableArrayParams: ({ params = [] }) =>
    decodeDeclarations({ params }).params.some(({ layout }) => layout.kind === "array"),
  enableBlending: (record) => isBlended(record) || record.alphaMode === "blend",
  enableCustomState: (record) => CUSTOM_STATE_FIELDS.some((field) => record[field] !== undefined),
  enableHostCapabilities: ({ requires }) => requires,
  enableInstanceParams: ({ instances }) => instances,
  enableSceneReads: ({ readsColor, readsDepth }) => readsColor || readsDepth,
  enableTextures: ({ textures }) => textures,
  enableWrapperExtensions: ({ extensions }) => extensions,
};

export function listRequiredSupport(record: SupportFields): SupportName[] {
  return (Object.keys(SUPPORT_RULES) as SupportName[]).filter((name) =>
    SUPPORT_RULES[name](record),
  );
}
