/**
 * Persistent cache of build results, stored as JSON. A key hashes the compiler fingerprint, the
 * options, and the file's name and text. Keys are machine-independent, so a cache can be shared.
 */

import type { Source } from "../../compiler/diagnostics/source.ts";
import type { ProjectOptions } from "../../compiler/options.ts";
import type { DigestFunction } from "../file-system/digest.ts";
import { COMPILER_FINGERPRINT } from "../generated/fingerprint.ts";
import { CacheStore } from "./store.ts";

export class BuildCache {
  readonly #store: CacheStore;
  readonly #digest: DigestFunction;
  readonly #salt: string;

  constructor(directory: string, options: ProjectOptions, digest: DigestFunction) {
    this.#store = new CacheStore(directory, digest);
    this.#digest = digest;
    this.#salt = digest(JSON.stringify([COMPILER_FINGERPRINT, Object.entries(options).sort()]));
  }

  computeKey({ file, text }: Source): string {
    return this.#digest(`${this.#salt}${file}\0${text}`);
  }

  get<Entry>(key: string): Entry | undefined {
    const line = this.#store.get(key);
    return line === undefined ? undefined : JSON.parse(line);
  }

  set(key: string, entry: object): void {
    this.#store.set(key, JSON.stringify(entry));
  }

  /** For a caller that will call `save`, unless the process is terminated first. */
  enableJournal(): void {
    this.#store.enableJournal();
  }

  save(): void {
    this.#store.save();
  }
}
