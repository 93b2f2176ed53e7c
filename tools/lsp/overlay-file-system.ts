import { dirname, join } from "node:path";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { PathKind } from "../../compiler/options.ts";
import { CachedFileSystem } from "../../project/file-system/cached-file-system.ts";
import type { DigestFunction } from "../../project/file-system/digest.ts";
import { isInside } from "../../project/file-system/path-strings.ts";
import type { PathResolution } from "../../project/file-system/resolve-path.ts";
import type { TextFile } from "../../project/file-system/text.ts";

/** The open documents, keyed by real path (symlinks resolved). */
export type OpenDocuments = ReadonlyMap<string, TextDocument>;

type TextBuffers = ReadonlyMap<string, Pick<TextDocument, "getText">>;

/** A file system in which unsaved text, keyed by real path, overlays the files on disk. */
export class OverlayFileSystem extends CachedFileSystem {
  readonly #buffers: TextBuffers;

  constructor(root: string, digest: DigestFunction, buffers: TextBuffers) {
    super(root, digest);
    this.#buffers = buffers;
  }

  override readText(path: string): TextFile {
    const buffer = this.#buffers.get(path);
    return buffer ? { text: buffer.getText() } : super.readText(path);
  }

  /** Also resolves to a new document that is open but has never been saved. */
  override resolvePath(specifier: string, from: string, kind: PathKind): PathResolution {
    const diskResolution = super.resolvePath(specifier, from, kind);
    if (typeof diskResolution.result === "string") return diskResolution;
    const path = join(dirname(from), specifier);
    const isUnsaved =
      this.#buffers.has(path) &&
      diskResolution.dependencies.length > 0 &&
      isInside(this.workspace, path);
    return {
      result: isUnsaved ? path : diskResolution.result,
      dependencies: [...diskResolution.dependencies, path],
    };
  }
}
