import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { expectJsonType, type JsonNode } from "../json/read.ts";
import type { FileResolver } from "../options.ts";
import { resolvePath } from "../paths.ts";
import { getSourceKind } from "../source-kinds.ts";
import * as messages from "./messages.ts";

/** Resolves the `shader` key of a material or of a scene's screen effect to a file name. */
export function readShaderPath(
  json: JsonNode,
  files: FileResolver | undefined,
  report: DiagnosticCallback,
): string | undefined {
  const path = expectJsonType(json, "string", "`shader`", report)?.value;
  if (path === undefined) return undefined;
  const shader =
    getSourceKind(path) === "shader"
      ? resolvePath(path, json.source.file, "shader", files)
      : messages.notShaderFile(path);
  if (typeof shader === "string") return shader;
  report(json, shader);
  return undefined;
}
