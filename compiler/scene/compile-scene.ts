/**
 * Compiles a `*.scene.json` file, the manifest of a level's materials. Sorts the materials by
 * distance from the initial camera position and checks the per-scene limits.
 */

import { type DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../diagnostics/diagnostic.ts";
import { createSource } from "../diagnostics/source.ts";
import { checkVariantCap } from "../hd/pipeline-limit.ts";
import {
  expectJsonType,
  readJsonFile,
  requireKey,
  type TypedJsonNode,
  withDefaultCode,
} from "../json/read.ts";
import type { FamilyDeclarations } from "../material/values.ts";
import { type CompileOptions, DEFAULT_TARGETS } from "../options.ts";
import { getAssetName } from "../paths.ts";
import { kindWithoutMaterials } from "../raw/messages.ts";
import { readEffects, type SceneEffect } from "./effects.ts";
import { readPosition, readSceneEntry, type SceneEntry, type WorldPosition } from "./entries.ts";
import { checkFamilyCount, checkPrewarmTime } from "./limits.ts";
import * as messages from "./messages.ts";
import { type DrawDescriptor, listDrawPasses } from "./pipelines.ts";

export const SCENE_KEYS: readonly string[] = ["camera", "materials", "screenEffects", "$schema"];

interface SceneOptions extends CompileOptions {
  /** Returns the records of a material or shader file, or `undefined` if that file has errors. */
  getDrawRecords(
    file: string,
  ): (DrawDescriptor & { readonly family: FamilyDeclarations }) | undefined;
}

export interface CompiledScene {
  /** The file name without directory or suffix, used in reports. */
  readonly name: string;
  /** The material and shader files, deduplicated and sorted by distance from the camera. */
  readonly draws: readonly string[];
  readonly screenEffects: readonly SceneEffect[];
}

interface SceneResult {
  readonly diagnostics: Diagnostic[];
  /** Absent if the scene, or a file that it references, has an error. */
  readonly scene?: CompiledScene;
}

export function compileScene(text: string, options: SceneOptions): SceneResult {
  const collector = new DiagnosticCollector();
  const report = withDefaultCode("build.scene-invalid", collector.report);
  const source = createSource(options.file ?? "scene.json", text);
  const scene = readJsonFile(source, report, (root, limitedReport) =>
    readScene(root, options, limitedReport),
  );
  const diagnostics = toDiagnostics(collector.all);
  return scene && !collector.hasErrors() ? { diagnostics, scene } : { diagnostics };
}

function readScene(
  root: TypedJsonNode<"object">,
  { files, getDrawRecords, targets = DEFAULT_TARGETS }: SceneOptions,
  report: DiagnosticCallback,
): CompiledScene | undefined {
  const materials = requireKey(root, "materials", SCENE_KEYS, messages.missingMaterials, report);
  const camera = readPosition(root.properties.get("camera")?.value, "`camera`", report) ?? [
    0, 0, 0,
  ];
  if (!materials) return undefined;
  const items = expectJsonType(materials.value, "array", "`materials`", report)?.items ?? [];
  const entries = items.flatMap((item) => readSceneEntry(item, files, report) ?? []);
  const draws = entries.flatMap(({ file, span }) => {
    const records = getDrawRecords(file);
    if (!records) return [];
    const { kind, name } = records.family;
    if (kind === "post") report(span, messages.effectInMaterials(name));
    else if (kind) report(span, kindWithoutMaterials(name, kind));
    return [{ ...records, span }];
  });
  const getFamily = (shader: string): FamilyDeclarations | undefined =>
    getDrawRecords(shader)?.family;
  const effects = readEffects(root.properties.get("screenEffects")?.value, {
    files,
    getFamily,
    report,
  });
  const screenEffects = effects.filter((effect) => effect !== undefined);
  checkFamilyCount(draws.flatMap(listDrawPasses), targets, report);
  checkVariantCap(draws, report);
  checkPrewarmTime(draws, materials.key, report);
  if (draws.length < entries.length || screenEffects.length < effects.length) return undefined;
  return {
    name: getAssetName(root.source.file),
    draws: sortByDistance(entries, camera),
    screenEffects,
  };
}

/** Entries without a position come last. Ties keep the file's order. */
function sortByDistance(entries: readonly SceneEntry[], [x, y, z]: WorldPosition): string[] {
  const distances = entries.map(({ file, position }) => ({
    file,
    distance: position
      ? Math.hypot(position[0] - x, position[1] - y, position[2] - z)
      : Number.MAX_VALUE,
  }));
  return [...new Set(distances.sort((a, b) => a.distance - b.distance).map(({ file }) => file))];
}
