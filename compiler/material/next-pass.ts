/** Resolves a material's `nextPass`, and rejects a chain that is cyclic or too long. */

import { decodeDeclarations } from "../../format/decode.ts";
import { MAX_MATERIAL_PASSES } from "../../format/limits.ts";
import {
  type DiagnosticCallback,
  type DiagnosticMessage,
  ignoreDiagnostic,
} from "../diagnostics/collector.ts";
import { createSource } from "../diagnostics/source.ts";
import { expectJsonType, type JsonNode, readJsonObject } from "../json/read.ts";
import type { FileResolver } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { getSourceKind } from "../source-kinds.ts";
import * as messages from "./render-state-messages.ts";
import type { FamilyDeclarations } from "./values.ts";

/** Returns the name of the material file that `json` names. */
export function readNextPassPath(
  json: JsonNode,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): string | undefined {
  const path = expectJsonType(json, "string", "`nextPass`", report)?.value;
  if (path === undefined) return undefined;
  const { file } = json.source;
  const result =
    getSourceKind(path) === "material"
      ? ((files && checkChain(path, file, files)) ?? resolvePath(path, file, "material", files))
      : messages.notMaterialFile(path);
  if (typeof result === "string") return result;
  report(json, result);
  return undefined;
}

/** A mesh has one value per `instance` name, which every pass reads. `json` is the `nextPass`. */
export function checkInstanceTypes(
  json: JsonNode,
  [family, ...laterFamilies]: readonly FamilyDeclarations[],
  report: DiagnosticCallback,
): void {
  const laterParams = laterFamilies.flatMap((later) => decodeDeclarations(later).instances);
  for (const { name, type } of family ? decodeDeclarations(family).instances : []) {
    const other = laterParams.find((param) => param.name === name && param.type !== type);
    if (other) report(json, messages.instanceTypeConflict(name, type, other.type));
  }
}

/**
 * Resolving a material compiles it, which would recurse forever on a cycle. So this follows the
 * chain through the files' text first. Each file reports its other errors itself.
 */
function checkChain(
  firstPath: string,
  firstFile: string,
  files: FileResolver,
): DiagnosticMessage | undefined {
  const chain = [firstFile];
  let path: string | undefined = firstPath;
  while (path !== undefined && getSourceKind(path) === "material") {
    const file = resolvePath(path, chain.at(-1) as string, "layer", files);
    if (typeof file !== "string") return undefined;
    if (chain.includes(file)) return messages.nextPassCycle([...chain, file]);
    if (chain.push(file) > MAX_MATERIAL_PASSES) return messages.tooManyPasses(MAX_MATERIAL_PASSES);
    const root = readJsonObject(createSource(file, files.read(file)), ignoreDiagnostic);
    const json = root?.properties.get("nextPass")?.value;
    path = json?.type === "string" ? json.value : undefined;
  }
  return undefined;
}
