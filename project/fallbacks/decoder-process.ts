/**
 * Decodes images in a child process, which exits when it is idle. In this process, libvips and the
 * allocator would keep 80 MB or more until the end of the build, when a bundler's memory peaks.
 */

import type { ChildProcess } from "node:child_process";
import { extname, join } from "node:path";
import { UserError } from "../file-system/user-error.ts";
import {
  type DecodeRequest,
  type DecodeResponse,
  type DecodeResult,
  IDLE_EXIT_CODE,
} from "./decoder-protocol.ts";

/** The package build writes the entry beside this module's chunk. */
const ENTRY_PATH = join(import.meta.dirname, `decoder-main${extname(import.meta.filename)}`);

/** By default, glibc keeps a freed image for each thread. This makes it unmap large blocks. */
const ALLOCATOR_ENV = { MALLOC_MMAP_THRESHOLD_: String(2 ** 20) };

let currentProcess: DecoderProcess | undefined;

/** Call it in `enqueueDecode`, which bounds the requests in flight. */
export async function decodeThumbnail(request: DecodeRequest): Promise<DecodeResult> {
  if (!currentProcess?.isRunning) currentProcess = new DecoderProcess();
  return (await currentProcess.sendRequest(request)) ?? decodeThumbnail(request);
}

class DecoderProcess {
  isRunning = true;
  readonly #child: ChildProcess;
  /** Keyed by request id. */
  readonly #pendingRequests = new Map<number, PromiseWithResolvers<DecodeResult | undefined>>();
  #nextId = 0;

  constructor() {
    // Not a static import, which would add to the start-up of a build that decodes nothing.
    this.#child = process.getBuiltinModule("node:child_process").fork(ENTRY_PATH, {
      // The parent's flags, such as `--inspect` and `--eval`, do not apply to the child.
      execArgv: [],
      env: { ...process.env, ...ALLOCATOR_ENV },
      serialization: "advanced",
      // Standard input and output belong to the protocol of the MCP server or the language server.
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#child
      .on("message", ({ id, result }: DecodeResponse) => this.#settleRequest(id, result))
      .on("error", ({ message }) => this.#handleExit(`did not start: ${message}`))
      .on("exit", (code, signal) =>
        this.#handleExit(
          code === IDLE_EXIT_CODE ? undefined : `exited with ${signal ?? `code ${code}`}`,
        ),
      );
  }

  /** Resolves to `undefined` if the child's idle timeout expired before the request arrived. */
  sendRequest(request: DecodeRequest): Promise<DecodeResult | undefined> {
    const id = this.#nextId++;
    const resolvers = Promise.withResolvers<DecodeResult | undefined>();
    this.#pendingRequests.set(id, resolvers);
    this.#child.ref();
    // Sending fails only if the child has exited or did not start, which `#handleExit` reports.
    if (this.#child.connected) this.#child.send({ id, ...request }, () => {});
    return resolvers.promise;
  }

  #settleRequest(id: number, result: DecodeResponse["result"] | undefined): void {
    const resolvers = this.#pendingRequests.get(id);
    this.#pendingRequests.delete(id);
    if (typeof result === "string") resolvers?.reject(new UserError(result));
    else resolvers?.resolve(result);
    if (this.#pendingRequests.size > 0) return;
    // An idle child must not keep this process alive.
    this.#child.unref();
    this.#child.channel?.unref();
  }

  #handleExit(failure: string | undefined): void {
    this.isRunning = false;
    const result = failure && `the process that decodes textures ${failure}`;
    for (const id of this.#pendingRequests.keys()) this.#settleRequest(id, result);
  }
}
