/** Finds the errors that a write would cause in the files that use it or share its globals. */

import { visit } from "jsonc-parser";
import { isError } from "../../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import { getSourceKind } from "../../compiler/source-kinds.ts";
import type { CachedFileSystem } from "../../project/file-system/cached-file-system.ts";
import { checkGlobalsInFiles, listGlobalFiles } from "../../project/globals.ts";
import type { Project } from "../../project/project.ts";
import { OverlayFileSystem } from "../lsp/overlay-file-system.ts";

/** `texts` maps real paths to their new contents. Errors that already exist are omitted. */
export function findDependentErrors(
  project: Project,
  texts: ReadonlyMap<string, string>,
): Diagnostic[] {
  const { root, fileSystem } = project;
  const buffers = new Map(Array.from(texts, ([path, text]) => [path, { getText: () => text }]));
  const edited = project.withFileSystem(new OverlayFileSystem(root, fileSystem.digest, buffers));
  const dependentErrors = findDependents(project, new Set(texts.keys())).flatMap((path) => {
    const errors = edited.check(path).diagnostics.filter(isError);
    if (errors.length === 0) return [];
    const existing = new Set(project.check(path).diagnostics.map((entry) => JSON.stringify(entry)));
    return errors.filter((error) => !existing.has(JSON.stringify(error)));
  });
  const builds = Array.from(texts.keys(), (path) => edited.check(path));
  const { diagnostics } = checkGlobalsInFiles(edited, builds.flatMap(listGlobalFiles), builds);
  return [...dependentErrors, ...diagnostics];
}

/** Reads references from the JSON text, so that unrelated shaders are not compiled. */
function findDependents(project: Project, changedPaths: ReadonlySet<string>): string[] {
  const affectedPaths = new Set(changedPaths);
  // Materials go first, because a scene also depends on the shaders of its materials.
  for (const kind of ["material", "scene"]) {
    const paths = project.findFiles(project.root, (path) => getSourceKind(path) === kind);
    const references = paths.map(
      (path) => [path, listReferences(project.fileSystem, path)] as const,
    );
    // Each iteration follows `nextPass` one step further.
    for (let previousSize = -1; previousSize < affectedPaths.size;) {
      previousSize = affectedPaths.size;
      for (const [path, targets] of references) {
        if (targets.some((target) => affectedPaths.has(target))) affectedPaths.add(path);
      }
    }
  }
  return [...affectedPaths.difference(changedPaths)];
}

/** Returns the real paths of the shaders and materials that the JSON file `path` names. */
function listReferences(fileSystem: CachedFileSystem, path: string): string[] {
  const references: string[] = [];
  visit(fileSystem.readText(path).text, {
    onLiteralValue(value: unknown) {
      if (typeof value !== "string") return;
      const kind = getSourceKind(value);
      if (kind !== "shader" && kind !== "material") return;
      const { result } = fileSystem.resolvePath(value, path, kind);
      if (typeof result === "string") references.push(result);
    },
  });
  return references;
}
