import { dirname } from "node:path";
import type { SourceBuild } from "../build.ts";
import { findProjectRoot } from "../file-system/workspace.ts";
import type { Project } from "../project.ts";
import { removeOrphanedTypes, type TypeFileOutcome } from "./files.ts";

interface SyncedTypes {
  /** The outcome for each source in the directory. */
  readonly outcomes: ReadonlyMap<SourceBuild, TypeFileOutcome>;
  /** The number of orphaned type files that were removed. */
  readonly removed: number;
}

/** Updates all type files in `directory` and its subdirectories. */
export function syncTypes(
  project: Project,
  directory: string = project.root,
  checkSource = (path: string): SourceBuild => project.check(path),
): SyncedTypes {
  // Remove first: on a case-insensitive file system, a renamed source's old type file can conflict.
  const removed = removeOrphanedTypes(
    project.fileSystem,
    directory,
    (path) =>
      // A nested project decides for its own files.
      project.isSource(path) || findProjectRoot(dirname(path)) !== findProjectRoot(project.root),
  );
  const builds = project
    .findFiles(directory, (path) => project.getKind(path) !== undefined)
    .map((path) => checkSource(path));
  return { outcomes: new Map(builds.map((build) => [build, project.writeTypes(build)])), removed };
}
