import type { DiagnosticMessage } from "../compiler/diagnostics/collector.ts";
import type { FileResolver, PathKind } from "../compiler/options.ts";
import type { SourceKind } from "../compiler/source-kinds.ts";
import { isStockName } from "../compiler/stock/names.ts";
import type { SourceBuild } from "./build.ts";
import type { CachedFileSystem } from "./file-system/cached-file-system.ts";
import type { BuildGraph } from "./graph.ts";

/** One path resolution: its arguments, and the resolved file's content hash and name. */
export type ResolvedDependency = readonly [
  path: string,
  from: string,
  kind: PathKind,
  result: string,
];

/**
 * Resolves and reads files for the compiler during one compilation. It records each resolution,
 * to list the paths to watch and to validate cache entries later.
 */
export class TrackingFileResolver implements FileResolver {
  readonly dependencies: Set<string> = new Set();
  readonly resolvedDependencies: ResolvedDependency[] = [];
  /** The builds of the resolved shaders and materials, keyed by name. */
  readonly uses: Map<string, SourceBuild> = new Map();
  readonly #fileSystem: CachedFileSystem;
  readonly #graph: BuildGraph;

  constructor(fileSystem: CachedFileSystem, graph: BuildGraph) {
    this.#fileSystem = fileSystem;
    this.#graph = graph;
  }

  resolve(path: string, from: string, kind: PathKind): string | DiagnosticMessage {
    if (kind === "shader" && isStockName(path)) {
      this.resolvedDependencies.push([path, from, kind, this.#addBuildDependency(path, kind)]);
      return path;
    }
    const { result, dependencies } = this.#fileSystem.resolvePath(
      path,
      this.#fileSystem.toAbsolutePath(from),
      kind,
    );
    for (const dependency of dependencies) this.dependencies.add(dependency);
    if (typeof result !== "string") return prefixMessageWithPath(path, result);

    const name = this.#fileSystem.toRelativeName(result);
    const contentHash = this.#hashContent(result, kind);
    if (typeof contentHash !== "string") return prefixMessageWithPath(path, contentHash);
    this.resolvedDependencies.push([path, from, kind, contentHash + name]);
    return name;
  }

  read(file: string): string {
    return this.#fileSystem.readText(this.#fileSystem.toAbsolutePath(file)).text;
  }

  /** Whether each of `dependencies` still resolves to the same file with the same content. */
  validateDependencies(dependencies: readonly ResolvedDependency[]): boolean {
    return dependencies.every(([path, from, kind, expectedKey]) => {
      const name = this.resolve(path, from, kind);
      return typeof name === "string" && this.resolvedDependencies.at(-1)?.[3] === expectedKey;
    });
  }

  #hashContent(path: string, kind: PathKind): string | DiagnosticMessage {
    if (kind === "import" || kind === "layer") {
      const { text, error } = this.#fileSystem.readText(path);
      return error ?? this.#fileSystem.digest(text);
    }
    if (kind === "texture") {
      const image = this.#fileSystem.getImageInfo(path);
      return "digest" in image ? image.digest : image;
    }
    return this.#addBuildDependency(path, kind);
  }

  #addBuildDependency(path: string, kind: SourceKind): string {
    const { build, fingerprint } = this.#graph.get(path, kind);
    this.uses.set(build.name, build);
    return fingerprint;
  }
}

function prefixMessageWithPath(
  path: string,
  { message, hint }: DiagnosticMessage,
): DiagnosticMessage {
  return { message: `\`${path}\` ${message}`, hint };
}
