/** Collects the diagnostics of a material or scene file and of the files that it references. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { FamilyRecord, MaterialRecord } from "../../../format/record.ts";
import { applySurfaceBase } from "../../../format/surface-base.ts";
import { compileShader } from "../../compile-shader.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Source } from "../../diagnostics/source.ts";
import { compileMaterial } from "../../material/compile-material.ts";
import type { CompileOptions } from "../../options.ts";
import { compileScene } from "../../scene/compile-scene.ts";
import { getSourceKind } from "../../source-kinds.ts";
import { stockFamily } from "../../stock/modules.ts";
import { isStockName } from "../../stock/names.ts";

interface CompiledDependency {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if the file has an error. */
  readonly records?: DrawRecords;
}

interface DrawRecords {
  readonly family: FamilyRecord;
  readonly material?: MaterialRecord;
  readonly nextPass?: DrawRecords | undefined;
}

export function diagnoseJson({ file, text }: Source, options: CompileOptions): Diagnostic[] {
  const dependencies = new Map<string, CompiledDependency>();
  const getDrawRecords = (name: string): DrawRecords | undefined =>
    getOrInsertComputed(dependencies, name, () => compileDependency(name)).records;
  const getFamily = (name: string): FamilyRecord | undefined => getDrawRecords(name)?.family;

  function compileDependency(name: string): CompiledDependency {
    if (isStockName(name)) {
      return { diagnostics: [], records: { family: stockFamily(name, options).record } };
    }
    const code = options.files?.read(name);
    if (code === undefined) return { diagnostics: [] };
    if (getSourceKind(name) !== "material") {
      const { diagnostics, family: shaderFamily } = compileShader(code, { ...options, file: name });
      return { diagnostics, records: shaderFamily && { family: shaderFamily.record } };
    }
    const { diagnostics, material } = compileMaterial(code, {
      ...options,
      file: name,
      family: getFamily,
      nextPass: getDrawRecords,
    });
    const record = material && getFamily(material.shader);
    if (!record) return { diagnostics };
    const nextPass = material.nextPass ? getDrawRecords(material.nextPass) : undefined;
    const base = material.surfaceBase ? getFamily(material.surfaceBase) : undefined;
    const family = applySurfaceBase(record, base);
    return { diagnostics, records: { family, material: material.record, nextPass } };
  }

  const { diagnostics } =
    getSourceKind(file) === "scene"
      ? compileScene(text, { ...options, file, getDrawRecords })
      : compileMaterial(text, { ...options, file, family: getFamily, nextPass: getDrawRecords });
  return [
    ...diagnostics,
    ...[...dependencies.values()].flatMap((dependency) => dependency.diagnostics),
  ];
}
