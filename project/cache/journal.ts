/**
 * An append-only file of the cache entries that are not in a segment yet. It preserves them when
 * the process is terminated, without a signal handler, which would change how the host exits.
 */

import { closeSync, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { DIGEST_LENGTH, type DigestFunction } from "../file-system/digest.ts";

export const JOURNAL_FILE_PATTERN: RegExp = /^[\da-f]{16}\.journal$/;

export class Journal {
  readonly path: string;
  readonly #digest: DigestFunction;
  /** Open until the end of the event loop iteration, as a journal has no owner to close it. */
  #descriptor: number | undefined;

  constructor(directory: string, digest: DigestFunction) {
    this.path = join(directory, `${digest(String(Math.random()))}.journal`);
    this.#digest = digest;
  }

  /** Returns the number of bytes written, which is 0 if the file is not writable. */
  appendLine(line: string): number {
    try {
      this.#descriptor ??= this.#openFile();
      return writeSync(this.#descriptor, `\n${this.#digest(line)}${line}`);
    } catch {
      return 0;
    }
  }

  /** The next `appendLine` call opens or creates the file again. */
  closeFile(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #openFile(): number {
    mkdirSync(dirname(this.path), { recursive: true });
    setImmediate(() => this.closeFile());
    return openSync(this.path, "a");
  }
}

/** Omits corrupt and partially written lines. Returns `[]` if another process removed the file. */
export function readJournal(path: string, digest: DigestFunction): string[] {
  try {
    return readFileSync(path, "utf8")
      .split("\n")
      .filter((record) => record.startsWith(digest(record.slice(DIGEST_LENGTH))))
      .map((record) => record.slice(DIGEST_LENGTH));
  } catch {
    return [];
  }
}
