/** `loadPack`: loads the output of `shaderkiln export` as the objects that imports produce. */

import type { Pack } from "./define.ts";

export type { Pack };

/**
 * Loads one scene from its `prewarm/<scene>.json`, or everything from the `shader-pack` directory.
 * `init` is passed to each `fetch`. Rejects with an error that names the file that failed.
 */
export async function loadPack(url: string | URL, init: RequestInit = {}): Promise<Pack> {
  const { openPack } = await import("./open.ts");
  return openPack(url, init);
}
