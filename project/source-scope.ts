/** Applies the config's globs: decides which files are sources, and with which limits. */

import { dirname, relative } from "node:path";
import type { CompileOptions, RaisedLimits } from "../compiler/options.ts";
import { getSourceKind, isWgsl, type SourceKind } from "../compiler/source-kinds.ts";
import type { LoadedConfig } from "./config.ts";
import type { CachedFileSystem } from "./file-system/cached-file-system.ts";
import type { PathLister } from "./file-system/find.ts";
import type * as globs from "./file-system/globs.ts";
import { isInside, toForwardSlashes } from "./file-system/path-strings.ts";
import {
  getPackageRelation,
  hasForeignContent,
  hasOnlyOwnContent,
  isThreeJson,
  type PackageRelation,
} from "./foreign-files.ts";

export type GlobLibrary = typeof globs;

type PathMatcher = (path: string) => boolean;

const INSTALLED_PREFIX = /^(?:.*\/)?(?=node_modules\/)/;
const GLOB_SYNTAX = /[()[\]{}*?|]|^!/g;

type SourceTest = (kind: SourceKind, readText: () => string) => boolean;

/** Whether a file with a source's suffix is a source, by the package that contains it. */
const SOURCE_TESTS: Readonly<Record<PackageRelation, SourceTest>> = {
  related: () => true,
  linked: (kind, readText) => !hasForeignContent(kind, readText()),
  assets: (kind, readText) => hasOnlyOwnContent(kind, readText()),
  unrelated: () => false,
};

/** Every path is a real path. */
export class SourceScope {
  /** Lists a directory by `include` and `exclude`. Undefined if the config has neither. */
  readonly listPaths: PathLister | undefined;
  readonly #fileSystem: CachedFileSystem;
  readonly #loaded: LoadedConfig;
  readonly #isIncluded: PathMatcher | undefined;
  /** Only the patterns that name `node_modules`, so that `**` does not match every package. */
  readonly #isIncludedPackage: PathMatcher | undefined;
  readonly #isExcluded: PathMatcher | undefined;
  readonly #isModule: PathMatcher | undefined;
  readonly #isPackagedModule: PathMatcher | undefined;
  readonly #overrides: readonly (readonly [PathMatcher | undefined, RaisedLimits])[];
  readonly #packageRelations = new Map<string, PackageRelation>();

  /** `library` is required if the config has globs. */
  constructor(fileSystem: CachedFileSystem, loaded: LoadedConfig, library?: GlobLibrary) {
    const { config, globDirectories } = loaded;
    const toGlobList = (key: "include" | "exclude" | "modules"): globs.GlobList | undefined =>
      config[key] && { directory: globDirectories[key], patterns: config[key] };
    const createMatcher = (
      directory: string,
      patterns: readonly string[] = [],
    ): PathMatcher | undefined => {
      const matches = patterns.length > 0 ? library?.createGlobMatcher(patterns) : undefined;
      return matches && ((path) => matches(toGlobName(directory, path)));
    };
    const [include, exclude] = [toGlobList("include"), toGlobList("exclude")];
    this.#fileSystem = fileSystem;
    this.#loaded = loaded;
    this.#isIncluded = createMatcher(globDirectories.include, config.include);
    this.#isIncludedPackage = createMatcher(
      globDirectories.include,
      config.include?.filter(namesPackage),
    );
    this.#isModule = createMatcher(globDirectories.modules, config.modules);
    this.#isPackagedModule = createMatcher(
      globDirectories.modules,
      config.modules?.filter(namesPackage),
    );
    this.#isExcluded = createMatcher(globDirectories.exclude, config.exclude);
    this.#overrides = (config.overrides ?? []).map(({ include: patterns, ...limits }) => [
      createMatcher(globDirectories.overrides, patterns),
      limits,
    ]);
    // `modules` adds to `include`. Without `include`, every file is listed already.
    const lists = include && config.modules?.length ? [include, toGlobList("modules")] : [include];
    this.listPaths =
      library && (include || exclude)
        ? (directory, onEmpty) =>
            lists.flatMap((list) => library.listMatchingPaths(directory, list, exclude, onEmpty))
        : undefined;
  }

  /** Whether the globs allow `path`. `include` restricts only the files in its own directory. */
  matchesGlobs(path: string): boolean {
    if (this.#isExcluded?.(path)) return false;
    if (!this.#isIncluded || this.#isIncluded(path)) return true;
    const directory = this.#loaded.globDirectories.include;
    return !isInside(directory, path) || toGlobName(directory, path).startsWith("node_modules/");
  }

  /**
   * Returns the kind of `path` by its suffix or `modules`, whether or not it is a source. A glob
   * such as `src/**` must not claim a shader, unless that is plain WGSL with entry points.
   */
  getKind(path: string): SourceKind | undefined {
    const kind = getSourceKind(path);
    if (!this.#matchesModules(path)) return kind;
    return !kind || hasForeignContent(kind, this.#fileSystem.readText(path).text) ? "module" : kind;
  }

  #matchesModules(path: string): boolean {
    if (!this.#isModule || !isWgsl(path)) return false;
    const isInstalled = toGlobName(this.#loaded.globDirectories.modules, path).startsWith(
      "node_modules/",
    );
    return Boolean((isInstalled ? this.#isPackagedModule : this.#isModule)?.(path));
  }

  /** Whether `path` is compiled when a script imports it, or a command finds it. */
  isSource(path: string): boolean {
    const kind = this.getKind(path);
    if (kind === "module" && this.#matchesModules(path)) return !this.#isExcluded?.(path);
    if (!kind || !this.matchesGlobs(path)) return false;
    const relation = this.#packageRelations.getOrInsertComputed(dirname(path), (directory) =>
      getPackageRelation(directory, this.#fileSystem.root),
    );
    const readText = (): string => this.#fileSystem.readText(path).text;
    if (!this.#isIncludedPackage?.(path) && !SOURCE_TESTS[relation](kind, readText)) return false;
    return !((kind === "material" || kind === "scene") && isThreeJson(this.#fileSystem, path));
  }

  /** Returns the highest value of each limit, among the config's and the matching overrides'. */
  getFileOptions(path: string): RaisedLimits & Pick<CompileOptions, "overrideGlob"> {
    const { config, globDirectories } = this.#loaded;
    const limits: { -readonly [Key in keyof RaisedLimits]: number } = {};
    for (const [matches, override] of this.#overrides) {
      if (!matches?.(path)) continue;
      for (const [key, value] of Object.entries(override) as [keyof RaisedLimits, number][])
        limits[key] = Math.max(value, limits[key] ?? config[key] ?? 0);
    }
    const overrideGlob = toGlobName(globDirectories.overrides, path).replace(GLOB_SYNTAX, "\\$&");
    return { ...limits, overrideGlob };
  }
}

function namesPackage(pattern: string): boolean {
  return pattern.includes("node_modules");
}

/** An installed file is `node_modules/<package>/…`, wherever the package manager stores it. */
function toGlobName(directory: string, path: string): string {
  return toForwardSlashes(relative(directory, path)).replace(INSTALLED_PREFIX, "");
}
