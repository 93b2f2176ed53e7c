/** An LSP client that runs the built CLI as its server. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { createTestDirectory, type FileTree } from "../../support/directory.ts";
import { CLI_PATH } from "../cli/run.ts";

export async function startEditor(files: FileTree, { flags = [], textDocument = {} } = {}) {
  const directory = createTestDirectory(files);
  // Editors differ in percent-encoding. This client uses lowercase hex digits; Node uses uppercase.
  const getUri = (name: string) =>
    pathToFileURL(directory.path(name)).href.replace(/%../g, (code) => code.toLowerCase());
  const server = spawn(process.execPath, [CLI_PATH, "lsp", ...flags]);
  onTestFinished(() => void server.kill());
  const output: Buffer[] = [];
  server.stdout.on("data", (bytes) => output.push(bytes));

  const connection = createMessageConnection(server.stdout, server.stdin);
  const diagnosticsByPath = new Map();
  const registrations = [];
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    diagnosticsByPath.set(fileURLToPath(uri), diagnostics);
  });
  connection.onRequest("client/registerCapability", (request) => {
    registrations.push(...request.registrations);
  });
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: getUri("."),
    capabilities: {
      textDocument,
      workspace: { didChangeWatchedFiles: { dynamicRegistration: true } },
    },
  });
  await connection.sendNotification("initialized", {});

  let version = 0;
  const sendNotification = (method: string, name: string, document = {}, rest = {}) =>
    connection.sendNotification(`textDocument/${method}`, {
      textDocument: { uri: getUri(name), version: ++version, ...document },
      ...rest,
    });
  const pollValue = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000 });
  return {
    directory,
    getUri,
    connection,
    capabilities,
    openDocument: (name: string, text = directory.read(name)) =>
      sendNotification("didOpen", name, { languageId: "wgsl", text }),
    editDocument: (name: string, text: string, range?: object) =>
      sendNotification("didChange", name, {}, { contentChanges: [{ text, range }] }),
    closeDocument: (name: string) => sendNotification("didClose", name),
    sendRequest: (method: string, name: string, line: number, character: number) =>
      connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: getUri(name) },
        position: { line, character },
      }),
    expectDiagnostics: (name: string) =>
      pollValue(() => diagnosticsByPath.get(directory.path(name))),
    expectCodes: (name: string) =>
      pollValue(() => diagnosticsByPath.get(directory.path(name))?.map(({ code }) => code)),
    expectRegistered: () => pollValue(() => registrations.map(({ method }) => method)),
    /** Sends `shutdown` and `exit`. Returns the server's exit code and its complete stdout. */
    async stopServer() {
      await connection.sendRequest("shutdown");
      const closed = once(server, "close");
      await connection.sendNotification("exit");
      return { code: (await closed)[0], stdout: Buffer.concat(output).toString("latin1") };
    },
  };
}

export function createRange(line: number, startCharacter: number, endCharacter: number) {
  return { start: { line, character: startCharacter }, end: { line, character: endCharacter } };
}
