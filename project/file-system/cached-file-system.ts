import { basename, dirname, relative, resolve } from "node:path";
import type { DiagnosticMessage } from "../../compiler/diagnostics/collector.ts";
import type { PathKind } from "../../compiler/options.ts";
import type { DigestFunction } from "./digest.ts";
import { DirectoryCache } from "./directory-cache.ts";
import { readImage, releaseBytes } from "./image.ts";
import { isInside, joinChildPath, toForwardSlashes } from "./path-strings.ts";
import { type PathResolution, resolvePath } from "./resolve-path.ts";
import { readText, type TextFile } from "./text.ts";
import { findWorkspaceRoot } from "./workspace.ts";

export interface ImageInfo {
  readonly digest: string;
  readonly extension: string;
}

/** A project's file system access. Each directory and file is read once, until invalidated. */
export class CachedFileSystem {
  readonly directories: DirectoryCache = new DirectoryCache();
  readonly root: string;
  /** The workspace root. Relative paths must not resolve outside it. */
  readonly workspace: string;
  readonly digest: DigestFunction;
  readonly #texts = new Map<string, TextFile>();
  readonly #images = new Map<string, ImageInfo | DiagnosticMessage>();
  readonly #resolutions = new Map<string, PathResolution>();

  constructor(root: string, digest: DigestFunction) {
    this.root = this.directories.getRealPath(resolve(root));
    this.workspace = findWorkspaceRoot(this.root);
    this.digest = digest;
  }

  toRelativeName(path: string): string {
    const prefix = joinChildPath(this.root, "");
    const name = path.startsWith(prefix) ? path.slice(prefix.length) : relative(this.root, path);
    return toForwardSlashes(name);
  }

  toAbsolutePath(name: string): string {
    return resolve(this.root, name);
  }

  readText(path: string): TextFile {
    return this.#texts.getOrInsertComputed(path, () => readText(path));
  }

  getImageInfo(path: string): ImageInfo | DiagnosticMessage {
    return this.#images.getOrInsertComputed(path, () => {
      const imageFile = readImage(path);
      if (!("bytes" in imageFile)) return imageFile;
      const digest = this.digest(imageFile.bytes);
      releaseBytes(imageFile.bytes);
      return { digest, extension: imageFile.extension };
    });
  }

  /** Records corruption that was detected during decoding. `getImageInfo` then returns `error`. */
  markImageInvalid(path: string, error: DiagnosticMessage): void {
    this.#images.set(path, error);
  }

  /** Resolves `specifier` relative to the file at the absolute path `from`. */
  resolvePath(specifier: string, from: string, kind: PathKind): PathResolution {
    const directory = dirname(from);
    return this.#resolutions.getOrInsertComputed(`${kind}\0${directory}\0${specifier}`, () => {
      const workspaceRoot = this.getWorkspaceRoot(directory);
      return resolvePath(specifier, kind, {
        directories: this.directories,
        directory,
        workspaceRoot,
      });
    });
  }

  /** Returns the workspace root of `directory`. An externally linked package has its own. */
  getWorkspaceRoot(directory: string): string {
    return isInside(this.workspace, directory) ? this.workspace : findWorkspaceRoot(directory);
  }

  /** Resolves symlinks in the parent directories of `path` only. The file need not exist. */
  resolveParentSymlinks(path: string): string {
    return joinChildPath(this.directories.getRealPath(dirname(resolve(path))), basename(path));
  }

  /** Clears the cached data of a file or a directory tree, or all data if `path` is omitted. */
  invalidate(path?: string): void {
    this.directories.invalidate(path);
    this.#resolutions.clear();
    for (const cache of [this.#texts, this.#images]) {
      for (const cachedPath of cache.keys()) {
        if (path === undefined || isInside(path, cachedPath)) cache.delete(cachedPath);
      }
    }
  }
}
