import { chmodSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { tryLstat } from "./directory-cache.ts";
import { getSystemErrorMessage, UserError } from "./user-error.ts";

/** Temporary names use this many characters of the target's name, to fit the name length limit. */
const STEM_LENGTH = 32;

const PERMISSION_BITS = 0o777;

/** The codes with which Windows rejects a rename while a scanner or indexer has the file open. */
const SHARING_ERROR_CODES: ReadonlySet<unknown> = new Set(["EPERM", "EACCES", "EBUSY"]);
const RENAME_RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640];

/**
 * Readers see the old or the new file, never a partial one, even if the process is killed.
 * An existing file keeps its permissions.
 */
export function writeFileAtomically(path: string, data: string | Uint8Array): void {
  // Random instead of the PID, which is shared by threads, and possibly by containers on a volume.
  const writerId = Math.random().toString(36).slice(2);
  const temporaryPath = join(
    dirname(path),
    `.${basename(path).slice(0, STEM_LENGTH)}.${writerId}.draft`,
  );
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw new UserError(
      `cannot create the directory ${dirname(path)}: ${getSystemErrorMessage(error)}`,
    );
  }
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    const mode = existing && existing.mode & PERMISSION_BITS;
    writeFileSync(temporaryPath, data, { mode });
    // The umask may have cleared bits. Some file systems reject `chmod`, so call it only if needed.
    if (mode !== undefined && (statSync(temporaryPath).mode & PERMISSION_BITS) !== mode)
      chmodSync(temporaryPath, mode);
    renameWithRetry(temporaryPath, path);
  } catch (error) {
    if (tryLstat(temporaryPath)) rmSync(temporaryPath, { force: true });
    throw new UserError(`cannot write ${path}: ${getSystemErrorMessage(error)}`);
  }
}

/** Like `renameSync`, but on Windows it blocks and retries while another process has a file open. */
export function renameWithRetry(oldPath: string, newPath: string): void {
  for (let attempt = 0; ; attempt++) {
    try {
      renameSync(oldPath, newPath);
      return;
    } catch (error) {
      const delayMs = RENAME_RETRY_DELAYS_MS[attempt];
      const { code } = error as NodeJS.ErrnoException;
      const isTransient = process.platform === "win32" && SHARING_ERROR_CODES.has(code);
      if (!isTransient || delayMs === undefined) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
    }
  }
}
