import { mkdirSync, readdirSync, rm, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { hasProcessExited, PROCESS_TAG } from "../../project/file-system/process-tag.ts";

const DIRECTORY_PREFIX = "shaderkiln-watch-";

/**
 * A watched file that is written to start a rebuild, for which Rollup, Rolldown and esbuild have no
 * plugin API. It is outside the project, because users often exclude `node_modules` from watching.
 */
export class TriggerFile {
  readonly path: string = join(
    tmpdir(),
    DIRECTORY_PREFIX + PROCESS_TAG + Math.random().toString(36).slice(2),
    "trigger",
  );
  #writeCount = 0;

  /** Returns `path`, and creates the file if needed. Rolldown cannot watch a missing file. */
  ensureFile(): string {
    if (this.#writeCount === 0) this.write();
    return this.path;
  }

  /** Ignores write errors: the bundler's own watcher works without the file. */
  write(): void {
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeFileSync(this.path, String(++this.#writeCount));
      if (this.#writeCount === 1) removeOrphanedDirectories();
    } catch {}
  }

  /** Whether the watcher's `path` is this file. Watchers may resolve symlinks in `tmpdir()`. */
  matchesPath(path: string): boolean {
    return path.includes(basename(dirname(this.path)));
  }

  remove(): void {
    if (this.#writeCount > 0) rmSync(dirname(this.path), { recursive: true, force: true });
    this.#writeCount = 0;
  }
}

/** A watcher that a signal ends, as Ctrl+C does, cannot remove its own directory. */
function removeOrphanedDirectories(): void {
  for (const name of readdirSync(tmpdir())) {
    if (!name.startsWith(DIRECTORY_PREFIX)) continue;
    // The error for another user's directory is ignored.
    if (hasProcessExited(name.slice(DIRECTORY_PREFIX.length)))
      rm(join(tmpdir(), name), { recursive: true }, () => {});
  }
}
