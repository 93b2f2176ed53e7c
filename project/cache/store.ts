/**
 * A size-limited map from keys to single-line strings, persisted in a directory between builds.
 *
 * Each build appends one segment file with its new entries. Segments are immutable and named by
 * content hash, so concurrent builds need no lock, and a corrupt segment is detected and skipped.
 * When the segments exceed `MAX_SEGMENTS` or `maxBytes`, the most recently used entries are
 * compacted into one segment. The journal of a terminated build becomes part of the next segment.
 */

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DIGEST_LENGTH, type DigestFunction } from "../file-system/digest.ts";
import { readDirectory, tryLstat } from "../file-system/directory-cache.ts";
import { writeFileAtomically } from "../file-system/write.ts";
import { JOURNAL_FILE_PATTERN, Journal, readJournal } from "./journal.ts";

const MAX_BYTES = 128 * 2 ** 20;
const MAX_SEGMENTS = 16;

/** Matches a segment, or a temporary file left by a killed build. No other file is removed. */
const SEGMENT_FILE_PATTERN = /^\.?[\da-f]{16}\.segment(\..+\.draft)?$/;

interface Segment {
  readonly name: string;
  readonly size: number;
  readonly modifiedMs: number;
}

export class CacheStore {
  readonly #directory: string;
  readonly #digest: DigestFunction;
  readonly #maxBytes: number;
  /** Ordered from least to most recently used. */
  readonly #entries = new Map<string, string>();
  readonly #usedKeys = new Set<string>();
  readonly #unsavedKeys = new Set<string>();
  /** The journals of other stores, whose entries are in `#unsavedKeys`. */
  readonly #recoveredPaths: string[] = [];
  #journal: Journal | undefined;
  #journalBytes = 0;

  constructor(directory: string, digest: DigestFunction, maxBytes: number = MAX_BYTES) {
    this.#directory = directory;
    this.#digest = digest;
    this.#maxBytes = maxBytes;
    for (const segment of listSegments(directory)) this.#loadSegment(segment);
    for (const { name } of readDirectory(directory)) {
      if (JOURNAL_FILE_PATTERN.test(name)) this.#recoverJournal(join(directory, name));
    }
  }

  /** Makes each later `set` call durable, even if the process is terminated before `save`. */
  enableJournal(): void {
    this.#journal ??= new Journal(this.#directory, this.#digest);
  }

  /** `key` must be a digest. */
  get(key: string): string | undefined {
    this.#usedKeys.add(key);
    return this.#entries.get(key);
  }

  /** `value` must not contain a line feed. */
  set(key: string, value: string): void {
    this.#entries.set(key, value);
    this.#usedKeys.add(key);
    this.#unsavedKeys.add(key);
    this.#journalBytes += this.#journal?.appendLine(key + value) ?? 0;
    // A dev server saves only when it starts and stops.
    if (this.#journalBytes > this.#maxBytes / 4) this.save();
  }

  /** Ignores write errors: an unwritable cache only makes the next build slower. */
  save(): void {
    if (this.#unsavedKeys.size === 0) return;
    this.#journalBytes = 0;
    try {
      this.#writeSegment([...this.#unsavedKeys]);
      this.#unsavedKeys.clear();
      this.#removeJournals();
      const segments = listSegments(this.#directory);
      const bytes = segments.reduce((sum, { size }) => sum + size, 0);
      if (segments.length > MAX_SEGMENTS || bytes > this.#maxBytes) this.#compactSegments(segments);
    } catch {}
  }

  #recoverJournal(path: string): void {
    for (const line of readJournal(path, this.#digest)) this.#unsavedKeys.add(this.#loadLine(line));
    this.#recoveredPaths.push(path);
  }

  #removeJournals(): void {
    for (const path of this.#recoveredPaths.splice(0)) rmSync(path, { force: true });
    if (!this.#journal) return;
    this.#journal.closeFile();
    rmSync(this.#journal.path, { force: true });
  }

  #loadSegment({ name }: Segment): void {
    for (const line of this.#readSegment(name)?.split("\n") ?? []) this.#loadLine(line);
  }

  /** Returns the key of the entry in `line`. */
  #loadLine(line: string): string {
    const key = line.slice(0, DIGEST_LENGTH);
    this.#entries.set(key, line.slice(DIGEST_LENGTH));
    return key;
  }

  /** Returns `undefined` if the segment is corrupt, or a concurrent compaction has removed it. */
  #readSegment(name: string): string | undefined {
    try {
      const bytes = readFileSync(join(this.#directory, name));
      return name === this.#getSegmentName(bytes) ? bytes.toString() : undefined;
    } catch {
      return undefined;
    }
  }

  #compactSegments(segments: readonly Segment[]): void {
    // A concurrent build may have added segments since this store was loaded.
    for (const segment of segments) this.#loadSegment(segment);
    const unused = this.#entries.keys().filter((key) => !this.#usedKeys.has(key));
    const merged = this.#writeSegment([...unused, ...this.#usedKeys]);
    for (const { name } of segments) {
      if (name !== merged) rmSync(join(this.#directory, name), { force: true });
    }
  }

  /**
   * Writes the last entries of `keys` that fit in 75% of `maxBytes`, and returns the segment name.
   * The headroom lets several builds append before the next compaction.
   */
  #writeSegment(keys: readonly string[]): string {
    const lines: string[] = [];
    let remainingBytes = this.#maxBytes * 0.75;
    for (const key of keys.toReversed()) {
      const value = this.#entries.get(key);
      if (value === undefined) continue;
      remainingBytes -= DIGEST_LENGTH + Buffer.byteLength(value) + 1;
      if (remainingBytes < 0) break;
      lines.push(key + value);
    }
    const bytes = Buffer.from(lines.reverse().join("\n"));
    const name = this.#getSegmentName(bytes);
    writeFileAtomically(join(this.#directory, name), bytes);
    return name;
  }

  #getSegmentName(bytes: Uint8Array): string {
    return `${this.#digest(bytes)}.segment`;
  }
}

/** Sorted oldest first, so that newer entries override older ones when loaded in order. */
function listSegments(directory: string): Segment[] {
  return readDirectory(directory)
    .filter(({ name }) => SEGMENT_FILE_PATTERN.test(name))
    .flatMap(({ name }) => {
      const stats = tryLstat(join(directory, name));
      return stats ? [{ name, size: stats.size, modifiedMs: stats.mtimeMs }] : [];
    })
    .sort((a, b) => a.modifiedMs - b.modifiedMs);
}
