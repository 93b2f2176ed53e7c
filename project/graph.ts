/**
 * The dependency graph of builds. A file is compiled once or restored from the cache, and its node
 * is retained until the file or one of its dependencies changes.
 *
 * Compilation is synchronous and yields a pending build, which suffices for checks and type files.
 * Finalizing it adds the fallback, which may wait for image decoding, and writes it to the cache.
 */

import { DiagnosticCollector } from "../compiler/diagnostics/collector.ts";
import { toDiagnostics } from "../compiler/diagnostics/diagnostic.ts";
import type { Source } from "../compiler/diagnostics/source.ts";
import type { Family } from "../compiler/family.ts";
import { withDefaultCode } from "../compiler/json/read.ts";
import { formatConstantsQuery, type ModuleVariant } from "../compiler/modules/compile-module.ts";
import type { ProjectOptions } from "../compiler/options.ts";
import type { SourceKind } from "../compiler/source-kinds.ts";
import { assembleStockSource } from "../compiler/stock/modules.ts";
import { isStockName } from "../compiler/stock/names.ts";
import { collectBuilds, type SourceBuild } from "./build.ts";
import type { BuildCache } from "./cache/builds.ts";
import { COMPILERS, type SourceCompileResult } from "./compilers.ts";
import { FallbackGenerator } from "./fallbacks/fallback-generator.ts";
import { ThumbnailCache } from "./fallbacks/thumbnails.ts";
import { type ResolvedDependency, TrackingFileResolver } from "./file-resolver.ts";
import type { CachedFileSystem } from "./file-system/cached-file-system.ts";
import { foldCase, isInside } from "./file-system/path-strings.ts";
import { addExcludeHint } from "./foreign-files.ts";
import { getSourceByName, readSource } from "./source.ts";

export interface BuildNode {
  readonly build: SourceBuild;
  /** Changes when the file or one of its dependencies changes. */
  readonly fingerprint: string;
  /** Case-folded `build.dependencies`, computed on the first `invalidate` call. */
  foldedDependencies?: readonly string[];
}

/** Valid only while every entry of `lookups` resolves to the same file and content. */
interface CacheEntry extends Omit<SourceCompileResult, "family"> {
  readonly lookups: readonly ResolvedDependency[];
}

type OptionsGetter = (path: string) => ProjectOptions;

/** Distinguishes the builds of one file. No path contains the separator. */
function getVariantKey(kind: SourceKind, { importConstants, positions }: ModuleVariant): string {
  return kind === "module" ? `\0${Boolean(positions)}${formatConstantsQuery(importConstants)}` : "";
}

export class BuildGraph {
  readonly #fileSystem: CachedFileSystem;
  readonly #getOptions: OptionsGetter;
  readonly #cache: BuildCache | undefined;
  readonly #fallbacks: FallbackGenerator;
  /** Keyed by path and variant. Each node is inserted after the nodes that it uses. */
  readonly #nodes = new Map<string, BuildNode>();
  readonly #pendingBuilds = new Map<SourceBuild, readonly [key: string, entry: CacheEntry]>();

  constructor(
    fileSystem: CachedFileSystem,
    getOptions: OptionsGetter,
    cache: BuildCache | undefined,
  ) {
    this.#fileSystem = fileSystem;
    this.#getOptions = getOptions;
    this.#cache = cache;
    this.#fallbacks = new FallbackGenerator(new ThumbnailCache(fileSystem, cache), ({ name }) => {
      const files = new TrackingFileResolver(fileSystem, this);
      const options = getOptions(isStockName(name) ? name : fileSystem.toAbsolutePath(name));
      return COMPILERS.shader.compile(getSourceByName(fileSystem, name), options, files).family;
    });
  }

  /** `path` must be a real path, or the name of a stock module. */
  get(path: string, kind: SourceKind, variant: ModuleVariant = {}): BuildNode {
    return this.#nodes.getOrInsertComputed(path + getVariantKey(kind, variant), () =>
      this.#createNode(path, kind, variant),
    );
  }

  getFamily(shader: SourceBuild): Family | undefined {
    return this.#fallbacks.getFamilyEntry(shader)?.family;
  }

  /** Files can change while images decode, so `path` is looked up again after each `await`. */
  async finalizeBuild(
    path: string,
    kind: SourceKind,
    variant?: ModuleVariant,
  ): Promise<SourceBuild> {
    for (;;) {
      const { build } = this.get(path, kind, variant);
      const pendingBuilds = collectBuilds([build]).filter((dependency) =>
        this.#pendingBuilds.has(dependency),
      );
      const missingImages = this.#fallbacks.findMissingImages(pendingBuilds);
      const stale =
        missingImages.length > 0
          ? await this.#fallbacks.thumbnails.decode(missingImages)
          : this.#finalizeBuilds(pendingBuilds);
      if (missingImages.length + stale.length === 0) return build;
      for (const changedPath of stale) this.invalidate(changedPath);
    }
  }

  /**
   * Removes the nodes that depend on the file or directory `changedPath`, or all nodes if it is
   * omitted. Returns their paths.
   */
  invalidate(changedPath?: string): string[] {
    // A new file that differs only in letter case or Unicode normalization changes the diagnostic.
    const folded = changedPath && foldCase(changedPath);
    const stale = new Map<SourceBuild, string>();
    for (const [key, node] of this.#nodes) {
      const { build } = node;
      node.foldedDependencies ??= build.dependencies.map(foldCase);
      const isStale =
        folded === undefined ||
        build.uses.some((used) => stale.has(used)) ||
        node.foldedDependencies.some((dependency) => isInside(folded, dependency));
      if (!isStale) continue;
      stale.set(build, build.dependencies[0] ?? key);
      this.#nodes.delete(key);
      this.#pendingBuilds.delete(build);
    }
    return [...new Set(stale.values())];
  }

  #createNode(path: string, kind: SourceKind, variant: ModuleVariant): BuildNode {
    const collector = new DiagnosticCollector();
    const report = withDefaultCode(COMPILERS[kind].code, collector.report);
    const source = isStockName(path)
      ? assembleStockSource(path)
      : readSource(this.#fileSystem, path, report);
    if (source) {
      const key =
        this.#cache?.computeKey({ ...source, file: source.file + getVariantKey(kind, variant) }) ??
        "";
      return (
        this.#restoreNode(key, path, kind) ?? this.#compileNode(key, path, kind, source, variant)
      );
    }
    const readFailure = { diagnostics: toDiagnostics(collector.all), output: undefined };
    return this.#toNode(
      "",
      path,
      kind,
      readFailure,
      new TrackingFileResolver(this.#fileSystem, this),
    );
  }

  #restoreNode(key: string, path: string, kind: SourceKind): BuildNode | undefined {
    const entry = this.#cache?.get<CacheEntry>(key);
    if (!entry) return undefined;
    const files = new TrackingFileResolver(this.#fileSystem, this);
    return files.validateDependencies(entry.lookups)
      ? this.#toNode(key, path, kind, entry, files)
      : undefined;
  }

  #compileNode(
    key: string,
    path: string,
    kind: SourceKind,
    source: Source,
    variant: ModuleVariant,
  ): BuildNode {
    const files = new TrackingFileResolver(this.#fileSystem, this);
    const { family, diagnostics, output } = COMPILERS[kind].compile(
      source,
      { ...this.#getOptions(path), ...variant },
      files,
    );
    const compiled = { diagnostics: addExcludeHint(kind, source.text, diagnostics), output };
    const node = this.#toNode(key, path, kind, compiled, files);
    if (family) this.#fallbacks.cacheFamily(node.build, family);
    if (compiled.output)
      this.#pendingBuilds.set(node.build, [
        key,
        { ...compiled, lookups: files.resolvedDependencies },
      ]);
    return node;
  }

  #toNode(
    key: string,
    path: string,
    kind: SourceKind,
    compiled: SourceCompileResult,
    files: TrackingFileResolver,
  ): BuildNode {
    const { output, diagnostics } = compiled;
    const isStock = isStockName(path);
    const name = isStock ? path : this.#fileSystem.toRelativeName(path);
    const uses = [...files.uses.values()];
    const dependencies = isStock ? [] : [path, ...files.dependencies];
    const contentKeys = files.resolvedDependencies.map(([, , , contentKey]) => contentKey);
    return {
      build: { kind, name, output, diagnostics, uses, dependencies } as SourceBuild,
      fingerprint: this.#fileSystem.digest(key + contentKeys.join()),
    };
  }

  /** Adds fallbacks and caches the builds. If a shader is stale, returns its path instead. */
  #finalizeBuilds(pendingBuilds: readonly SourceBuild[]): string[] {
    const stale = this.#fallbacks.addFallbacks(pendingBuilds);
    if (stale) return [this.#fileSystem.toAbsolutePath(stale.name)];
    for (const pendingBuild of pendingBuilds) {
      this.#cache?.set(...(this.#pendingBuilds.get(pendingBuild) as [string, CacheEntry]));
      this.#pendingBuilds.delete(pendingBuild);
    }
    return [];
  }
}
