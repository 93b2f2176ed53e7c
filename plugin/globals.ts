/** Compares the globals of each shader that a bundler loads with those that it has loaded before. */

import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import { collectDependencies, type SourceBuild } from "../project/build.ts";
import { checkGlobals, hasGlobals } from "../project/globals.ts";
import type { Project } from "../project/project.ts";
import type { BundlerHost } from "./host.ts";

export class GlobalsTracker {
  /** The path of each loaded module whose shader declares globals, keyed by module id. */
  readonly #pathsById = new Map<string, string>();

  clear(): void {
    this.#pathsById.clear();
  }

  /** With an error, `dependencies` has the other shaders' files, since editing one can fix it. */
  checkShader(
    id: string,
    build: SourceBuild,
    project: Project,
    host: BundlerHost,
  ): { diagnostics: Diagnostic[]; dependencies: string[] } {
    if (!hasGlobals(build) || host.isPruned?.(id)) return { diagnostics: [], dependencies: [] };
    this.#pathsById.set(id, project.toAbsolutePath(build.name));
    const paths = [...this.#pathsById].flatMap(([id, path]) => (host.isPruned?.(id) ? [] : path));
    const shaders = Array.from(new Set(paths), (path) => project.check(path));
    const diagnostics = checkGlobals(shaders);
    const dependencies = diagnostics.length > 0 ? shaders.flatMap(collectDependencies) : [];
    return { diagnostics, dependencies };
  }
}
