/** Fetches a pack's manifest, and then the parts that it lists. */

import { hashText } from "../../format/hash.ts";
import { formatMessage } from "../../format/messages.ts";
import type { Checksummed, PackManifest, PackParts } from "../../format/pack.ts";
import { checkPackVersion } from "../../format/versions.ts";
import { createDownload, startDownloads } from "../downloads.ts";
import { definePack, type Pack } from "./define.ts";

export async function openPack(url: string | URL, init: RequestInit): Promise<Pack> {
  const location = new URL(new Request(url).url);
  if (!location.pathname.endsWith(".json")) {
    location.pathname = location.pathname.replace(/\/?$/, "/index.json");
  }
  // A manifest's name is stable across exports, so a cached copy may be stale.
  const manifest = await fetchChecksummed<PackManifest>(location.href, {
    cache: "no-cache",
    ...init,
  });
  const baseUrl = new URL(manifest.base, location).href;
  const parts = await Promise.all(
    manifest.parts.map((name) => fetchChecksummed(baseUrl + name, init, name)),
  );
  return withUrlErrorContext(location.href, () =>
    definePack(manifest, parts as PackParts, baseUrl),
  );
}

/** Runs `task`, and prefixes any error that it throws with `url`. */
async function withUrlErrorContext<Result>(
  url: string,
  task: () => Promise<Result>,
): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    throw new Error(formatMessage`Cannot load ${url}: ${(cause as Error).message}`, { cause });
  }
}

/** Fetches a JSON file and verifies its hash: against `name`, or as a manifest without one. */
function fetchChecksummed<File extends Checksummed>(
  url: string,
  init: RequestInit,
  name?: string,
): Promise<File> {
  return withUrlErrorContext(url, async () => {
    const download = createDownload(url, init);
    startDownloads([download]);
    const response = new Response(await download.blob);
    const file: File & Partial<PackManifest> = await response.json().catch(() => {
      throw new Error(
        formatMessage`it is truncated or is not JSON, such as a server's HTML fallback page`,
      );
    });
    const { hash, ...contents } = { ...file };
    // Only a manifest has a version. Check it first, because another version may hash differently.
    if (contents.format !== undefined) checkPackVersion(contents.format);
    const isExpected = name ? name.replace(/.*\//, "").startsWith(hash) : contents.format;
    if (isExpected && hash === hashText(JSON.stringify(contents))) return file;
    throw new Error(formatMessage`hash mismatch: it is corrupted, or is not the expected file`);
  });
}
