/**
 * Finds the file changes that a bundler's watcher does not report.
 *
 * - chokidar, in Vite and Rollup, drops a file's change within 50 ms of the previous one.
 * - Rollup and Rolldown watch a file only after the build that read it, and esbuild takes its
 *   baseline after the plugin's read.
 * - Rolldown cannot watch a missing file.
 * - Most watchers ignore a write that preserves the modification time.
 *
 * The watcher remains the fast path. The monitor takes a snapshot when a change is reported, which
 * is before the file is read, and polls for files that differ from their snapshots.
 */

import { matchesGlob, resolve } from "node:path";
import { toForwardSlashes } from "../../project/file-system/path-strings.ts";
import { type FileSnapshot, renewSnapshot, takeSnapshot } from "./snapshot.ts";

const POLL_INTERVAL_MS = 50;
/** The number of idle files that a poll checks, which bounds the CPU use of a large project. */
const BATCH_SIZE = 32;
/** A file is checked in every poll for this long after it is tracked or reported. */
const ACTIVE_DURATION_MS = 500;
/** The time that a watcher has to report a change. chokidar delays a removal by 100 ms. */
const REPORT_TIMEOUT_MS = 120;

const INSTALLED_PATH = /[\\/]node_modules[\\/]/;

export type PathPattern = string | RegExp | ((path: string) => boolean);

export interface MonitorOptions {
  /** Makes the bundler reload `paths`. Called with exponential backoff until they are reported. */
  onMissedChanges(paths: string[]): void;
  /** The bundler's own delay between a change and its report. */
  readonly delayMs?: number | undefined;
  /** The paths that the user excludes from watching. Globs are relative to the working directory. */
  readonly ignored?: PathPattern | readonly PathPattern[] | null | undefined;
}

interface MissedChange {
  readonly detectedAtMs: number;
  timeoutMs: number;
}

export class ChangeMonitor {
  readonly #options: MonitorOptions;
  readonly #ignored: readonly PathPattern[];
  /** The files with no known change, least recently checked first. */
  readonly #snapshots = new Map<string, FileSnapshot>();
  readonly #activeUntilMs = new Map<string, number>();
  readonly #changes = new Map<string, MissedChange>();
  /** The snapshots from the last `resetFiles` call. */
  #baselines = new Map<string, FileSnapshot>();
  readonly #timer = setInterval(() => this.#pollFiles(), POLL_INTERVAL_MS).unref();

  constructor(options: MonitorOptions) {
    this.#options = options;
    this.#ignored = [options.ignored ?? []].flat();
  }

  /** Starts monitoring `paths`, which were read at some time after `readAfterMs`. */
  trackFiles(paths: readonly string[], readAfterMs: number): void {
    for (const path of paths) {
      if (this.#snapshots.has(path) || this.#changes.has(path) || INSTALLED_PATH.test(path))
        continue;
      const baseline = this.#baselines.get(path);
      const snapshot = baseline ?? takeSnapshot(path);
      if (!baseline && snapshot.changedBeforeMs > readAfterMs) this.#recordChange(path);
      else this.#enqueueFile(path, snapshot);
    }
  }

  /** Must be called when the bundler reports a change of `path`, before the file is read again. */
  acknowledgeChange(path: string): void {
    this.#changes.delete(path);
    this.#enqueueFile(path, takeSnapshot(path));
  }

  /** Must be called before a build that reads every file again, and so tracks it again. */
  resetFiles(): void {
    const paths = [...this.#snapshots.keys(), ...this.#changes.keys()];
    this.#baselines = new Map(paths.map((path) => [path, takeSnapshot(path)]));
    this.#snapshots.clear();
    this.#activeUntilMs.clear();
    this.#changes.clear();
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #pollFiles(): void {
    const nowMs = performance.now();
    const batch = this.#snapshots.keys().take(BATCH_SIZE);
    const activeBatch = this.#activeUntilMs.keys().take(BATCH_SIZE);
    for (const path of new Set([...activeBatch, ...batch])) this.#checkFile(path, nowMs);

    const overduePaths: string[] = [];
    for (const [path, change] of this.#changes) {
      if (nowMs - change.detectedAtMs < change.timeoutMs) continue;
      change.timeoutMs = 2 * (nowMs - change.detectedAtMs);
      overduePaths.push(path);
    }
    if (overduePaths.length > 0) this.#options.onMissedChanges(overduePaths);
  }

  /** Moves `path` to the end of each queue that it stays in. */
  #checkFile(path: string, nowMs: number): void {
    const snapshot = renewSnapshot(path, this.#snapshots.get(path) as FileSnapshot);
    if (!snapshot) {
      this.#recordChange(path);
      return;
    }
    const activeUntilMs = this.#activeUntilMs.get(path) ?? 0;
    this.#dequeueFile(path);
    this.#snapshots.set(path, snapshot);
    if (activeUntilMs > nowMs) this.#activeUntilMs.set(path, activeUntilMs);
  }

  #recordChange(path: string): void {
    this.#dequeueFile(path);
    if (this.#ignored.some((pattern) => matchesPattern(path, pattern))) return;
    const timeoutMs = REPORT_TIMEOUT_MS + (this.#options.delayMs ?? 0);
    this.#changes.set(path, { detectedAtMs: performance.now(), timeoutMs });
  }

  #enqueueFile(path: string, snapshot: FileSnapshot): void {
    this.#snapshots.set(path, snapshot);
    this.#activeUntilMs.set(path, performance.now() + ACTIVE_DURATION_MS);
  }

  #dequeueFile(path: string): void {
    this.#snapshots.delete(path);
    this.#activeUntilMs.delete(path);
  }
}

function matchesPattern(path: string, pattern: PathPattern): boolean {
  if (typeof pattern === "function") return pattern(path);
  if (typeof pattern !== "string") return toForwardSlashes(path).search(pattern) >= 0;
  const glob = pattern.startsWith("**") ? pattern : resolve(pattern);
  return matchesGlob(path, glob) || matchesGlob(path, `${glob}/**`);
}
