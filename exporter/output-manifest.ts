/**
 * `files.txt` lists the exported files of a pack directory with their hashes. Only listed files may
 * be replaced or removed. The format is line-based, so a corrupt file still yields its valid lines.
 */

export const OUTPUT_MANIFEST_FILE = "files.txt";

const TITLE = "# The files that shaderkiln export wrote here. It replaces and removes only these.";

/** A name has at most one directory level, so that no entry can resolve outside the pack. */
const ENTRY_PATTERN = /^([\da-f]{16}) ((?:\w+\/)?[^/\\\r\n]+\.\w+)\r?$/gm;

export interface OutputManifestEntry {
  /** Relative to the pack directory. */
  readonly name: string;
  readonly digest: string;
}

export function formatOutputManifest(entries: readonly OutputManifestEntry[]): string {
  const lines = new Set(entries.map(({ name, digest }) => `${digest} ${name}`));
  return `${[TITLE, ...lines].join("\n")}\n`;
}

/** Returns `undefined` if `text` does not start with the title line. */
export function parseOutputManifest(text: string): OutputManifestEntry[] | undefined {
  if (!text.startsWith(TITLE)) return undefined;
  return Array.from(text.matchAll(ENTRY_PATTERN), ([, digest = "", name = ""]) => ({
    name,
    digest,
  }));
}
