/**
 * Bounds the image decodes in flight. A bundler loads all its modules at once, and a decoded image
 * takes 4 bytes per pixel, so the bound is per process: no caller can enforce it alone.
 */

export const MAX_CONCURRENT_DECODES = 2;

const waitingTasks: (() => void)[] = [];
const idleListeners: (() => void)[] = [];
let activeCount = 0;

/** Runs `task` in FIFO order. It must read the image itself, and return no full-size data. */
export async function enqueueDecode<Result>(task: () => Promise<Result>): Promise<Result> {
  if (activeCount < MAX_CONCURRENT_DECODES) activeCount++;
  else await new Promise<void>((resolve) => waitingTasks.push(resolve));
  try {
    return await task();
  } finally {
    const startNextTask = waitingTasks.shift();
    if (startNextTask) startNextTask();
    else activeCount--;
    if (activeCount === 0) for (const listener of idleListeners.splice(0)) listener();
  }
}

/** Resolves when no task is running or waiting. */
export async function waitForDecodes(): Promise<void> {
  if (activeCount > 0) await new Promise<void>((resolve) => idleListeners.push(resolve));
}
