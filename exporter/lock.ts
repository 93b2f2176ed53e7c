/**
 * Serializes exports to one directory, so that none removes a file that another depends on.
 *
 * The lock is a staging directory whose name contains the owner's PID and hostname. An export
 * creates its lock before it lists the others, so of two concurrent exports, at least one detects
 * the other and backs off.
 */

import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { readDirectory, tryLstat } from "../project/file-system/directory-cache.ts";
import { hasProcessExited, PROCESS_TAG } from "../project/file-system/process-tag.ts";

const STAGING_PREFIX = ".shaderkiln-drafts-";

/** A lock unmodified for this long is stale, even if a process has since reused its PID. */
const STALE_LOCK_TIMEOUT_MS = 60_000;
const MAX_RETRY_DELAY_MS = 100;

interface StagingDirectory {
  readonly path: string;
  readonly modifiedMs: number;
  readonly isInUse: boolean;
}

/** Runs `callback` with an empty staging directory, while holding the lock on `directory`. */
export async function withDirectoryLock(
  directory: string,
  callback: (stagingDirectory: string) => void,
): Promise<void> {
  mkdirSync(directory, { recursive: true });
  for (;;) {
    const stagingDirectory = mkdtempSync(join(directory, `${STAGING_PREFIX}${PROCESS_TAG}`));
    try {
      if (!listStagingDirectories(directory).some(({ isInUse }) => isInUse))
        return callback(stagingDirectory);
    } finally {
      rmSync(stagingDirectory, { recursive: true, force: true });
    }
    await setTimeout(MAX_RETRY_DELAY_MS * Math.random());
  }
}

/** Keeps directories modified since this process started: with clock skew they may be in use. */
export function removeStaleStagingDirectories(directory: string): void {
  for (const { path, modifiedMs, isInUse } of listStagingDirectories(directory)) {
    if (!isInUse && modifiedMs < performance.timeOrigin)
      rmSync(path, { recursive: true, force: true });
  }
}

function listStagingDirectories(directory: string): StagingDirectory[] {
  return readDirectory(directory)
    .filter(({ name }) => name.startsWith(STAGING_PREFIX))
    .map(({ name }) => {
      const path = join(directory, name);
      const modifiedMs = tryLstat(path)?.mtimeMs ?? 0;
      const ownerTag = name.slice(STAGING_PREFIX.length);
      const isFresh = Math.abs(Date.now() - modifiedMs) < STALE_LOCK_TIMEOUT_MS;
      const mayBeRunning = !ownerTag.startsWith(PROCESS_TAG) && !hasProcessExited(ownerTag);
      return { path, modifiedMs, isInUse: isFresh && mayBeRunning };
    });
}
