/** `shaderkiln lsp`: the compiler's language services over the Language Server Protocol (stdio). */

import {
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  ErrorCodes,
  type InitializeParams,
  ResponseError,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { listImageExtensions } from "../../format/texture-formats.ts";
import manifest from "../../package.json" with { type: "json" };
import { loadDigestFunction } from "../../project/file-system/digest.ts";
import { CONFIG_FILE } from "../../project/file-system/workspace.ts";
import {
  type ClientCapabilities,
  handleCompletion,
  handleDefinition,
  handleHover,
} from "./handlers.ts";
import { DiagnosticPublisher } from "./publisher.ts";
import type { DocumentSnapshot } from "./snapshot.ts";
import { EditorWorkspace, toRealPath } from "./workspace.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", '"'] },
  hoverProvider: true,
  definitionProvider: true,
};

const WATCHED_GLOBS = [
  `**/*.{wgsl,material.json,scene.json,${listImageExtensions().join()}}`,
  `**/${CONFIG_FILE}`,
];

/** Resolves once the server is listening. The process ends on `exit` or when stdin closes. */
export async function startLanguageServer(): Promise<void> {
  const workspace = new EditorWorkspace(await loadDigestFunction());
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((client) => {
    const uris = client.workspaceFolders?.map(({ uri }) => uri) ?? [client.rootUri ?? ""];
    workspace.rootDirectories = uris.flatMap((uri) => toRealPath(uri) ?? []);
    registerRequestHandlers(connection, workspace, client.capabilities.textDocument ?? {});
    connection.onInitialized(() => registerFileWatchers(connection, client));
    const { name, version } = manifest;
    return { capabilities: CAPABILITIES, serverInfo: { name, version } };
  });
  registerChangeHandlers(connection, workspace);
  connection.listen();
}

function registerFileWatchers(connection: Connection, { capabilities }: InitializeParams): void {
  if (!capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
  const watchers = WATCHED_GLOBS.map((globPattern) => ({ globPattern }));
  connection.client
    .register(DidChangeWatchedFilesNotification.type, { watchers })
    .catch((error) => connection.console.warn(`Could not register file watchers: ${error}`));
}

function registerChangeHandlers(connection: Connection, workspace: EditorWorkspace): void {
  const { buffers } = workspace;
  const publisher = new DiagnosticPublisher(workspace, connection);
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    const path = toRealPath(document.uri);
    if (path === undefined) return;
    buffers.set(path, document);
    publisher.invalidate(path);
  });
  documents.onDidClose(({ document }) => {
    for (const [path, { uri }] of buffers) {
      if (uri !== document.uri) continue;
      buffers.delete(path);
      publisher.invalidate(path);
    }
  });
  const onFilesChanged = (): void => {
    workspace.clearImporterCache();
    publisher.invalidate();
  };
  documents.onDidSave(onFilesChanged);
  connection.onDidChangeWatchedFiles(onFilesChanged);
  documents.listen(connection);
}

function registerRequestHandlers(
  connection: Connection,
  workspace: EditorWorkspace,
  capabilities: ClientCapabilities,
): void {
  let isShutDown = false;
  connection.onShutdown(() => {
    isShutDown = true;
  });
  const createHandler =
    <Result>(
      handleRequest: (
        snapshot: DocumentSnapshot,
        offset: number,
        capabilities: ClientCapabilities,
      ) => Result,
    ) =>
    ({ textDocument, position }: TextDocumentPositionParams): Result | undefined => {
      if (isShutDown)
        throw new ResponseError(ErrorCodes.InvalidRequest, "The server is shut down.");
      const path = toRealPath(textDocument.uri);
      const snapshot = path === undefined ? undefined : workspace.createSnapshot(path);
      return (
        snapshot && handleRequest(snapshot, snapshot.document.offsetAt(position), capabilities)
      );
    };
  connection.onCompletion(createHandler(handleCompletion));
  connection.onHover(createHandler(handleHover));
  connection.onDefinition(createHandler(handleDefinition));
}
