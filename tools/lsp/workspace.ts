/**
 * Tracks the open documents and their projects. Not every editor reports file system changes, so
 * file contents are not cached between requests.
 */

import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { isSourceFile, isWgsl } from "../../compiler/source-kinds.ts";
import { loadConfig } from "../../project/config.ts";
import type { DigestFunction } from "../../project/file-system/digest.ts";
import { DirectoryCache } from "../../project/file-system/directory-cache.ts";
import * as globLibrary from "../../project/file-system/globs.ts";
import { isInside } from "../../project/file-system/path-strings.ts";
import { findProjectRoot } from "../../project/file-system/workspace.ts";
import { Project } from "../../project/project.ts";
import { findImportLanguages, type ImportLanguage } from "./importers.ts";
import { OverlayFileSystem } from "./overlay-file-system.ts";
import type { DocumentSnapshot } from "./snapshot.ts";

/** Returns `undefined` for a URI that is not `file:`, such as one side of a diff. */
export function toRealPath(uri: string): string | undefined {
  return uri.startsWith("file:") ? new DirectoryCache().getRealPath(fileURLToPath(uri)) : undefined;
}

export class EditorWorkspace {
  readonly buffers: Map<string, TextDocument> = new Map();
  /** The LSP workspace folders. Each is the root for its files that belong to no project. */
  rootDirectories: readonly string[] = [];
  readonly #digest: DigestFunction;
  /** Cached by workspace root. The search reads every script, which is too slow per keystroke. */
  readonly #importLanguages = new Map<string, ReadonlyMap<string, ImportLanguage>>();

  constructor(digest: DigestFunction) {
    this.#digest = digest;
  }

  /** Returns `undefined` if `path` is not open. */
  createSnapshot(path: string): DocumentSnapshot | undefined {
    const { buffers } = this;
    const document = buffers.get(path);
    if (!document) return undefined;
    const fileSystem = new OverlayFileSystem(this.#findRoot(dirname(path)), this.#digest, buffers);
    const project = new Project(fileSystem, loadConfig(fileSystem, { cache: false }), globLibrary);
    const source = { file: fileSystem.toRelativeName(path), text: document.getText() };
    const language = this.#findLanguage(path, project);
    return { document, source, project, buffers, language };
  }

  /** Must be called when files change on disk. */
  clearImporterCache(): void {
    this.#importLanguages.clear();
  }

  #findLanguage(path: string, project: Project): ImportLanguage | undefined {
    if (project.getKind(path) === "module" && project.isSource(path)) return "module";
    if (isSourceFile(path) || !isWgsl(path)) return undefined;
    return this.#importLanguages
      .getOrInsertComputed(project.fileSystem.workspace, () => findImportLanguages(project))
      .get(path);
  }

  #findRoot(directory: string): string {
    return (
      findProjectRoot(directory) ??
      this.rootDirectories.find((root) => isInside(root, directory)) ??
      directory
    );
  }
}
