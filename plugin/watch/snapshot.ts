/** Identifies the version of a file, to detect any later write, replacement or removal. */

import { readFileSync, type Stats, statSync } from "node:fs";

/** Upper bounds on a file system's timestamp resolution. FAT and HFS+ store whole seconds. */
const FINE_RESOLUTION_MS = 20;
const COARSE_RESOLUTION_MS = 2000;

export interface FileSnapshot {
  /** Absent if the file is missing. It includes `ctime`, which `cp -p` cannot preserve. */
  readonly metadata: string | undefined;
  /** The latest time at which the file can have changed, in milliseconds since the epoch. */
  readonly changedBeforeMs: number;
  /** Present if the file changed so recently that another write could have equal timestamps. */
  readonly checksum?: number | undefined;
}

export function takeSnapshot(path: string): FileSnapshot {
  const nowMs = Date.now();
  const stats = tryStat(path);
  if (!stats?.isFile()) return { metadata: stats && "directory", changedBeforeMs: 0 };
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const resolutionMs = ctimeMs % 1000 === 0 ? COARSE_RESOLUTION_MS : FINE_RESOLUTION_MS;
  return {
    metadata: [ino, size, mtimeMs, ctimeMs].join(),
    changedBeforeMs: ctimeMs + resolutionMs,
    checksum: Math.abs(nowMs - ctimeMs) < resolutionMs ? computeChecksum(path) : undefined,
  };
}

/** Returns a new snapshot of `path` if the file still matches `previous`. */
export function renewSnapshot(path: string, previous: FileSnapshot): FileSnapshot | undefined {
  const current = takeSnapshot(path);
  const isUnchanged =
    current.metadata === previous.metadata &&
    (previous.checksum === undefined ||
      previous.checksum === (current.checksum ?? computeChecksum(path)));
  return isUnchanged ? current : undefined;
}

export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function computeChecksum(path: string): number | undefined {
  try {
    // Not a static import, which would add to the start-up of every build.
    return process.getBuiltinModule("node:zlib").crc32(readFileSync(path));
  } catch {
    return undefined;
  }
}
