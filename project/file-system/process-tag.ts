/** Names a temporary directory after its process, so that a later one can remove what it leaves. */

import { hostname } from "node:os";

const HOST_TAG = `@${encodeURIComponent(hostname())}@`;

export const PROCESS_TAG: string = `${process.pid}${HOST_TAG}`;

/**
 * Whether the process of `tag`, which starts with its `PROCESS_TAG`, has exited. A process on another
 * host or in another container cannot be checked, and is assumed to be running.
 */
export function hasProcessExited(tag: string): boolean {
  return tag.includes(HOST_TAG) && !isProcessRunning(Number.parseInt(tag, 10));
}

/** Signal 0 only tests that the process exists, and is never delivered. */
function isProcessRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
