/**
 * Publishes diagnostics to the editor. Checking a document can report errors in its dependencies,
 * so the diagnostics of a file are the union of the results of all open documents.
 */

import type { Connection, Diagnostic } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { toLspDiagnostic } from "./handlers.ts";
import { type DocumentSnapshot, diagnoseSnapshot, getDocument } from "./snapshot.ts";
import type { EditorWorkspace } from "./workspace.ts";

interface CheckResult {
  /** The paths that the check depends on, including paths that do not exist. */
  readonly dependencies: ReadonlySet<string>;
  /** Always has an entry for the checked document. */
  readonly diagnosticsByUri: ReadonlyMap<string, readonly Diagnostic[]>;
}

export class DiagnosticPublisher {
  readonly #workspace: EditorWorkspace;
  readonly #connection: Connection;
  /** Keyed by the path of the open document. */
  readonly #results = new Map<string, CheckResult>();
  readonly #stalePaths = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(workspace: EditorWorkspace, connection: Connection) {
    this.#workspace = workspace;
    this.#connection = connection;
  }

  /** Schedules a check of the documents that depend on `changedPath`, or of all if omitted. */
  invalidate(changedPath?: string): void {
    if (changedPath !== undefined) this.#stalePaths.add(changedPath);
    for (const [path, { dependencies }] of this.#results) {
      if (changedPath === undefined || dependencies.has(changedPath)) this.#stalePaths.add(path);
    }
    // The timer coalesces edits that arrive together into one check.
    this.#timer ??= setTimeout(() => this.#checkStaleDocuments());
  }

  #checkStaleDocuments(): void {
    this.#timer = undefined;
    const uris = new Set<string>();
    for (const path of this.#stalePaths) {
      const previous = this.#results.get(path);
      const current = this.#checkDocument(path);
      if (current) this.#results.set(path, current);
      else this.#results.delete(path);
      for (const result of [previous, current])
        for (const uri of result?.diagnosticsByUri.keys() ?? []) uris.add(uri);
    }
    this.#stalePaths.clear();
    this.#publishDiagnostics(uris);
  }

  /** The LSP library catches errors in handlers, but an error in a timer would end the process. */
  #checkDocument(path: string): CheckResult | undefined {
    try {
      const snapshot = this.#workspace.createSnapshot(path);
      return snapshot && checkSnapshot(snapshot);
    } catch (error) {
      this.#connection.console.error(`Could not check ${path}: ${(error as Error).stack}`);
      return undefined;
    }
  }

  /**
   * An open file uses the editor's URI and a closed file uses the server's, and the two can differ
   * in percent-encoding. Empty lists are sent first, so that clearing the old URI cannot erase the
   * diagnostics of the new one.
   */
  #publishDiagnostics(uris: Iterable<string>): void {
    const notifications = Array.from(uris, (uri) => ({
      uri,
      diagnostics: this.#collectDiagnostics(uri),
    }));
    notifications.sort((a, b) => a.diagnostics.length - b.diagnostics.length);
    for (const notification of notifications) void this.#connection.sendDiagnostics(notification);
  }

  #collectDiagnostics(uri: string): Diagnostic[] {
    const diagnostics = [...this.#results.values()].flatMap(
      ({ diagnosticsByUri }) => diagnosticsByUri.get(uri) ?? [],
    );
    return [
      ...new Map(
        diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]),
      ).values(),
    ];
  }
}

function checkSnapshot(snapshot: DocumentSnapshot): CheckResult | undefined {
  const result = diagnoseSnapshot(snapshot);
  if (!result) return undefined;
  const { document, project } = snapshot;
  const diagnosticsByUri = new Map<string, Diagnostic[]>([[document.uri, []]]);
  const documentsByFile = new Map<string, TextDocument>();
  for (const diagnostic of [...project.diagnostics, ...result.diagnostics]) {
    const targetDocument = documentsByFile.getOrInsertComputed(diagnostic.file, () =>
      getDocument(snapshot, diagnostic.file),
    );
    diagnosticsByUri
      .getOrInsert(targetDocument.uri, [])
      .push(toLspDiagnostic(diagnostic, targetDocument));
  }
  return {
    dependencies: new Set([...project.configPaths, ...result.dependencies]),
    diagnosticsByUri,
  };
}
