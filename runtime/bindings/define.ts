/** Creates program and pass sources from records, for emitted modules and `loadPack`. */

import { isRendererSupported, type ModuleRecord } from "../../format/module.ts";
import { checkRecordVersions } from "../../format/versions.ts";
import { registry } from "../registry.ts";
import type { PassSource, ProgramSource } from "./types.ts";

export function definePass(record: ModuleRecord): PassSource {
  checkRecordVersions(record);
  return { record } as PassSource;
}

/** Defines a program or a raw material. */
export function defineProgram(record: ModuleRecord): ProgramSource {
  checkRecordVersions(record);
  registry.hasPrograms = true;
  const source = { record } as ProgramSource;
  if (record.kind === "raw" && isRendererSupported(record, "standard"))
    registry.imported.rawMaterials.add(source);
  return source;
}
