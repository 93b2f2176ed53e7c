/** A source directory and its options. The entry point for the plugin, CLI and exporter. */

import { join, resolve } from "node:path";
import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import type { Family } from "../compiler/family.ts";
import type { ModuleVariant } from "../compiler/modules/compile-module.ts";
import type { CompileOptions, RaisedLimits } from "../compiler/options.ts";
import { getSourceKind, type SourceKind } from "../compiler/source-kinds.ts";
import { isStockName } from "../compiler/stock/names.ts";
import type { SourceBuild } from "./build.ts";
import { BuildCache } from "./cache/builds.ts";
import { hasGlobs, type LoadedConfig, loadConfig, type ProjectConfig } from "./config.ts";
import { TrackingFileResolver } from "./file-resolver.ts";
import { CachedFileSystem } from "./file-system/cached-file-system.ts";
import { loadDigestFunction } from "./file-system/digest.ts";
import {
  assertListable,
  type FindOptions,
  findFiles,
  type SkippedLinkCallback,
} from "./file-system/find.ts";
import { formatDisplayPath } from "./file-system/path-strings.ts";
import { UserError } from "./file-system/user-error.ts";
import { findProjectRoot } from "./file-system/workspace.ts";
import { BuildGraph } from "./graph.ts";
import { getSourceByName } from "./source.ts";
import { type GlobLibrary, SourceScope } from "./source-scope.ts";
import { removeTypes, type TypeFileOutcome, writeTypes } from "./type-files/files.ts";

/** `options` override the config file. Errors in either are in `Project.diagnostics`. */
export async function openProject(root: string, options: ProjectConfig = {}): Promise<Project> {
  const fileSystem = new CachedFileSystem(root, await loadDigestFunction());
  const loaded = loadConfig(fileSystem, options);
  const globLibrary = hasGlobs(loaded.config) ? await import("./file-system/globs.ts") : undefined;
  return new Project(fileSystem, loaded, globLibrary);
}

export class Project {
  readonly fileSystem: CachedFileSystem;
  readonly cache: BuildCache | undefined;
  readonly root: string;
  readonly config: ProjectConfig;
  /** The project must be reopened when one of these paths changes. */
  readonly configPaths: readonly string[];
  /** The diagnostics of the config file and the inline options. */
  readonly diagnostics: readonly Diagnostic[];
  readonly #loaded: LoadedConfig;
  readonly #globLibrary: GlobLibrary | undefined;
  readonly #scope: SourceScope;
  readonly #graph: BuildGraph;

  /** `globLibrary` is required if the config has globs. */
  constructor(fileSystem: CachedFileSystem, loaded: LoadedConfig, globLibrary?: GlobLibrary) {
    const { config, diagnostics, paths, globDirectories } = loaded;
    this.fileSystem = fileSystem;
    this.root = fileSystem.root;
    this.config = config;
    this.configPaths = paths;
    this.diagnostics = diagnostics;
    this.#loaded = loaded;
    this.#globLibrary = globLibrary;
    this.#scope = new SourceScope(fileSystem, loaded, globLibrary);
    const {
      cache = getDefaultCacheDirectory(this.root),
      types: _types,
      include: _include,
      exclude: _exclude,
      ...options
    } = config;
    const keyOptions = {
      ...options,
      overridesRoot: fileSystem.toRelativeName(globDirectories.overrides),
    };
    this.cache = cache === false ? undefined : new BuildCache(cache, keyOptions, fileSystem.digest);
    this.#graph = new BuildGraph(fileSystem, (path) => this.getCompileOptions(path), this.cache);
  }

  /** Returns an uncached project with the same options plus `limits`, which reads `fileSystem`. */
  withFileSystem(fileSystem: CachedFileSystem, limits: RaisedLimits = {}): Project {
    const config = { ...this.config, ...limits, cache: false as const };
    return new Project(fileSystem, { ...this.#loaded, config }, this.#globLibrary);
  }

  /**
   * Whether a script's import of `path` is compiled, and commands find it. A file that is not a
   * source is still compiled for a material or scene that references it.
   */
  isSource(path: string): boolean {
    // A bundler's virtual module, whose id has a null character, is no file.
    return !path.includes("\0") && this.#scope.isSource(this.#getRealPath(path));
  }

  /** Returns the kind of `path` by its suffix or by `modules`, whether or not it is a source. */
  getKind(path: string): SourceKind | undefined {
    return this.#scope.getKind(this.#getRealPath(path));
  }

  /** Returns the sorted paths of the source files in `directory` and its subdirectories. */
  findSources(directory: string = this.root, onSkippedLink?: SkippedLinkCallback): string[] {
    return this.findFiles(directory, (path) => this.#scope.getKind(path) !== undefined, {
      onEmpty: assertListable,
      onSkippedLink,
    });
  }

  /** Returns the files that satisfy `filter` and the globs, except for other tools' files. */
  findFiles(directory: string, filter: (path: string) => boolean, options?: FindOptions): string[] {
    const scope = this.#scope;
    return findFiles(this.fileSystem, directory, filter, {
      ...options,
      listPaths: scope.listPaths,
    }).filter((path) => (scope.getKind(path) ? scope.isSource(path) : scope.matchesGlobs(path)));
  }

  /** Returns the options for the real path or stock module `path`, with its `overrides` applied. */
  getCompileOptions(path: string): CompileOptions {
    // A material chooses its stock module by the caps, and all materials share that module.
    const hasOverrides = path.toLowerCase().endsWith(".wgsl");
    return hasOverrides ? { ...this.config, ...this.#scope.getFileOptions(path) } : this.config;
  }

  /**
   * Builds `path` without fallbacks. Returns the same object until the file is invalidated. With
   * `variant`, any file is built as a plain WGSL module.
   */
  check(path: string, variant?: ModuleVariant): SourceBuild {
    return this.#graph.get(...this.#resolveSource(path, variant), variant).build;
  }

  /** Returns a checked shader's family, which has more data than its record. Absent on error. */
  getFamily(shader: SourceBuild): Family | undefined {
    return this.#graph.getFamily(shader);
  }

  /** Like `check`, but also adds fallbacks to the records, so that they are ready to emit. */
  async build(path: string, variant?: ModuleVariant): Promise<SourceBuild> {
    return this.#graph.finalizeBuild(...this.#resolveSource(path, variant), variant);
  }

  /**
   * Call it when the file or directory `path` is modified, created or removed. Omit `path` to
   * invalidate everything. Returns the paths of the sources that must be rebuilt.
   */
  invalidate(path?: string): string[] {
    const changedPath =
      path === undefined ? undefined : this.fileSystem.resolveParentSymlinks(path);
    this.fileSystem.invalidate(changedPath);
    return this.#graph.invalidate(changedPath);
  }

  /** Call it when a build ends. It is a no-op if the cache has no new entries. */
  saveCache(): void {
    this.cache?.save();
  }

  /** Creates a resolver of the project's files, for compiling text that is not on disk. */
  createFileResolver(): TrackingFileResolver {
    return new TrackingFileResolver(this.fileSystem, this.#graph);
  }

  writeTypes(build: SourceBuild): TypeFileOutcome {
    const path = this.toAbsolutePath(build.name);
    if (isStockName(build.name) || this.isSource(path)) return writeTypes(this.fileSystem, build);
    return "skipped";
  }

  removeTypes(sourcePath: string): void {
    removeTypes(sourcePath);
  }

  toAbsolutePath(name: string): string {
    return this.fileSystem.toAbsolutePath(name);
  }

  toRelativeName(path: string): string {
    return this.fileSystem.toRelativeName(this.#getRealPath(path));
  }

  /** Returns the text that the lines and columns of diagnostics in `name` refer to. */
  getSourceText(name: string): string {
    return name === this.#loaded.inlineSource.file
      ? this.#loaded.inlineSource.text
      : getSourceByName(this.fileSystem, name).text;
  }

  /** Returns `diagnostic` with `file` relative to the working directory, for terminal links. */
  toDisplayDiagnostic(diagnostic: Diagnostic): Diagnostic {
    if (diagnostic.file === this.#loaded.inlineSource.file) return diagnostic;
    return { ...diagnostic, file: formatDisplayPath(this.toAbsolutePath(diagnostic.file)) };
  }

  #resolveSource(
    path: string,
    variant: ModuleVariant | undefined,
  ): [realPath: string, kind: SourceKind] {
    if (isStockName(path)) return [path, "shader"];
    const realPath = this.#getRealPath(path);
    const kind = variant ? "module" : (this.#scope.getKind(realPath) ?? getSourceKind(path));
    if (!kind)
      throw new UserError(
        `${path} is not a shader, material, scene, lighting, program or module file`,
      );
    return [realPath, kind];
  }

  #getRealPath(path: string): string {
    return this.fileSystem.directories.getRealPath(resolve(path));
  }
}

function getDefaultCacheDirectory(root: string): string {
  return join(findProjectRoot(root) ?? root, "node_modules", ".cache", "shaderkiln");
}
