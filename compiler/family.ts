/** A family is a compiled shader. All materials that reference it share its pipelines. */

import { assembleVariant as assembleRecord } from "../format/assemble.ts";
import { assembleMeshless } from "../format/hd.ts";
import { assembleModule, isModule } from "../format/module.ts";
import { getParamsByteSize } from "../format/param-block.ts";
import type { ByQuality, Quality } from "../format/quality.ts";
import type { FamilyRecord } from "../format/record.ts";
import { linkSamplers } from "../format/samplers.ts";
import type { Cost } from "./cost/operation-costs.ts";
import { getLocation, type SourceLocation } from "./diagnostics/diagnostic.ts";
import type {
  DeclarationSite,
  ParamInfo,
  ShaderHeader,
  ShaderKind,
  TextureInfo,
} from "./header/header.ts";
import type { SurfaceMetadata } from "./surface/metadata.ts";
import { getVariants } from "./variants.ts";
import type { EntryFunctions } from "./wrapped/entries.ts";

/** `units` and `fetches` are per pixel, with `light()` counted once. */
export interface FamilyCost extends Cost {
  /** The cost that each additional light adds to a pixel of a `model: stylized` shader. */
  readonly lightUnits: number;
  readonly vertexUnits: number;
}

export interface GlobalInfo extends ParamInfo {
  /** Where its name is declared, for the comparison with the project's other shaders. */
  readonly location: SourceLocation;
}

export interface Family {
  readonly kind: ShaderKind;
  readonly hash: string;
  /** The comment above the header. */
  readonly doc: string | undefined;
  readonly params: readonly ParamInfo[];
  readonly instances: readonly ParamInfo[];
  readonly globals: readonly GlobalInfo[];
  readonly textures: readonly TextureInfo[];
  /** The size of the packed params, in bytes. */
  readonly totalBytes: number;
  /** At `medium` quality. */
  readonly cost: FamilyCost;
  /** Defined only if the code differs between quality tiers. */
  readonly tierCosts?: ByQuality<FamilyCost>;
  /** Defined only for surface shaders. */
  readonly meta: SurfaceMetadata | undefined;
  readonly variants: readonly string[];
  /** The data that is shipped to the runtime. */
  readonly record: FamilyRecord;
}

/** Type-checked entry functions. A side table, so that `Family` stays plain, comparable data. */
export const TYPED_ENTRIES: WeakMap<Family, EntryFunctions> = new WeakMap();

export function createFamily(
  { kind, doc, params, instances, textures, ...header }: ShaderHeader,
  record: FamilyRecord,
  cost: FamilyCost,
  meta?: SurfaceMetadata,
): Family {
  const { hash } = record;
  const totalBytes = getParamsByteSize(params);
  const variants = [...getVariants(record).keys()];
  const globals = header.globals.map((global) => {
    const { name } = header.declarationSites.get(global.name) as DeclarationSite;
    return { ...global, location: getLocation(name) };
  });
  return {
    kind,
    hash,
    doc,
    params,
    instances,
    globals,
    textures,
    totalBytes,
    cost,
    meta,
    variants,
    record,
  };
}

/** Returns the WGSL that the runtime passes to the device in a view without extra features. */
export function assemble({ record, variants }: Family, variant: string, quality?: Quality): string {
  const definition = getVariants(record).get(variant);
  if (definition && "roots" in definition)
    return linkSamplers(assembleMeshless(record, { ...definition, quality }), record);
  if (definition)
    return isModule(record)
      ? assembleModule(record)
      : linkSamplers(assembleRecord(record, { ...definition, quality }), record);
  throw new RangeError(
    `"${record.name}" has no variant "${variant}". It has ${variants.join(", ")}.`,
  );
}
