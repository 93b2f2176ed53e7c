/** Reads the entries of a scene file's `materials`: each has a path and an optional position. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { expectJsonType, type JsonNode, requireKey, toPlainValue } from "../json/read.ts";
import type { FileResolver } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { getSourceKind } from "../source-kinds.ts";
import * as messages from "./messages.ts";

const ENTRY_KEYS: readonly string[] = ["material", "position"];

/** In meters, in world space. */
export type WorldPosition = readonly [x: number, y: number, z: number];

export interface SceneEntry {
  /** The name of a material or shader file. */
  readonly file: string;
  /** The span of the path string. */
  readonly span: Span;
  readonly position: WorldPosition | undefined;
}

export function readSceneEntry(
  json: JsonNode,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): SceneEntry | undefined {
  if (json.type === "string") return readPath(json, undefined, files, report);
  if (json.type !== "object") {
    report(json, messages.invalidMaterialEntry);
    return undefined;
  }
  const path = requireKey(
    json,
    "material",
    ENTRY_KEYS,
    messages.missingMaterialPath,
    report,
  )?.value;
  const position = readPosition(json.properties.get("position")?.value, "`position`", report);
  return path && readPath(path, position, files, report);
}

export function readPosition(
  json: JsonNode | undefined,
  keyLabel: string,
  report: DiagnosticCallback,
): WorldPosition | undefined {
  if (!json) return undefined;
  const items = json.type === "array" ? json.items : [];
  const invalidNode =
    items.length === 3 ? items.find((item) => !Number.isFinite(toPlainValue(item))) : json;
  if (!invalidNode) return toPlainValue(json) as WorldPosition;
  report(invalidNode, messages.invalidPosition(keyLabel));
  return undefined;
}

function readPath(
  json: JsonNode,
  position: WorldPosition | undefined,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): SceneEntry | undefined {
  const path = expectJsonType(json, "string", "`material`", report)?.value;
  if (path === undefined) return undefined;
  const kind = getSourceKind(path);
  const isDrawable = kind === "material" || kind === "shader";
  const file = isDrawable
    ? resolvePath(path, json.source.file, kind, files)
    : messages.invalidMaterialPath(path);
  if (typeof file === "string") return { file, span: json, position };
  report(json, file);
  return undefined;
}
