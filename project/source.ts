import type { DiagnosticCallback } from "../compiler/diagnostics/collector.ts";
import type { Source } from "../compiler/diagnostics/source.ts";
import { assembleStockSource } from "../compiler/stock/modules.ts";
import { isStockName } from "../compiler/stock/names.ts";
import type { CachedFileSystem } from "./file-system/cached-file-system.ts";

/** Returns the source that `name` refers to in a build or diagnostic: a file or a stock module. */
export function getSourceByName(fileSystem: CachedFileSystem, name: string): Source {
  if (isStockName(name)) return assembleStockSource(name);
  return { file: name, text: fileSystem.readText(fileSystem.toAbsolutePath(name)).text };
}

/** Reads the file at `path`. If that fails, calls `report` and returns `undefined`. */
export function readSource(
  fileSystem: CachedFileSystem,
  path: string,
  report: DiagnosticCallback,
): Source | undefined {
  const { text, error } = fileSystem.readText(path);
  const source = { file: fileSystem.toRelativeName(path), text };
  if (!error) return source;
  const { message, hint, offset } = error;
  report({ source, start: offset, end: offset }, { message: `the file ${message}`, hint });
  return undefined;
}
