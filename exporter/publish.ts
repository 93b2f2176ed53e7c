/**
 * Writes a pack so that its directory contains a complete pack at all times.
 *
 * 1. Changed files are written to a staging directory. A failure here leaves the pack unchanged.
 * 2. Staged files are renamed into the pack. Content-addressed files go first and do not affect the
 *    previous pack. Each manifest then switches from the old files to the new ones atomically.
 * 3. Files that only previous packs used are removed.
 */

import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { DigestFunction } from "../project/file-system/digest.ts";
import { readImage } from "../project/file-system/image.ts";
import { formatDisplayPath } from "../project/file-system/path-strings.ts";
import {
  getSystemErrorMessage,
  isSystemError,
  UserError,
} from "../project/file-system/user-error.ts";
import { renameWithRetry } from "../project/file-system/write.ts";
import { withDirectoryLock } from "./lock.ts";
import {
  formatOutputManifest,
  OUTPUT_MANIFEST_FILE,
  type OutputManifestEntry,
  parseOutputManifest,
} from "./output-manifest.ts";

export interface PackFile extends OutputManifestEntry {
  /** The file's bytes, or the path of an image to copy. */
  readonly content: Buffer | string;
}

/** In `files`, each file must follow those it references. Returns `files` plus `files.txt`. */
export async function publishPack(
  directory: string,
  files: readonly PackFile[],
  digest: DigestFunction,
): Promise<PackFile[]> {
  const outputManifest = createOutputManifestFile(files, digest);
  try {
    if (!isPublished(directory, [outputManifest, ...files], digest)) {
      await withDirectoryLock(directory, (stagingDirectory) =>
        replacePack(directory, stagingDirectory, files, digest),
      );
    }
  } catch (error) {
    if (!isSystemError(error)) throw error;
    throw new UserError(
      `cannot write the pack to ${formatDisplayPath(directory)}: ${getSystemErrorMessage(error)}`,
    );
  }
  return [...files, outputManifest];
}

/** Whether every file in `entries` exists in `directory` with the recorded digest. */
export function isPublished(
  directory: string,
  entries: readonly OutputManifestEntry[],
  digest: DigestFunction,
): boolean {
  try {
    return entries.every(
      (entry) => digest(readFileSync(join(directory, entry.name))) === entry.digest,
    );
  } catch {
    return false;
  }
}

function replacePack(
  directory: string,
  stagingDirectory: string,
  files: readonly PackFile[],
  digest: DigestFunction,
): void {
  const previousEntries = readOutputManifest(directory);
  const changed = findChangedFiles(directory, files, previousEntries, digest);
  // Until the last rename, `files.txt` lists both packs, so a killed export orphans no file.
  const stagedFiles = [
    createOutputManifestFile([...previousEntries, ...files], digest),
    ...changed,
    createOutputManifestFile(files, digest),
  ];
  for (const parent of new Set(stagedFiles.map(({ name }) => dirname(name)))) {
    mkdirSync(join(directory, parent), { recursive: true });
  }
  const commits = stagedFiles.map((file, index) => {
    const stagedPath = join(stagingDirectory, String(index));
    writeFileSync(stagedPath, readPackFileBytes(file, digest));
    return () => renameWithRetry(stagedPath, join(directory, file.name));
  });
  const commitOutputManifest = commits.pop() as () => void;
  for (const commit of commits) commit();
  const currentNames = new Set(files.map(({ name }) => name));
  // Reversed, so that a manifest is removed before the files that it references.
  for (const stale of previousEntries.filter(({ name }) => !currentNames.has(name)).reverse()) {
    if (isPublished(directory, [stale], digest))
      rmSync(join(directory, stale.name), { force: true });
  }
  commitOutputManifest();
}

function createOutputManifestFile(
  entries: readonly OutputManifestEntry[],
  digest: DigestFunction,
): PackFile {
  const content = Buffer.from(formatOutputManifest(entries));
  return { name: OUTPUT_MANIFEST_FILE, digest: digest(content), content };
}

/** An image is content-addressed and served as immutable, so its hash is verified again. */
function readPackFileBytes({ content, digest }: PackFile, computeDigest: DigestFunction): Buffer {
  if (typeof content !== "string") return content;
  const image = readImage(content);
  if ("bytes" in image && computeDigest(image.bytes) === digest) return image.bytes;
  throw new UserError(`${formatDisplayPath(content)} changed during the export: export again`);
}

function findChangedFiles(
  directory: string,
  files: readonly PackFile[],
  previousEntries: readonly OutputManifestEntry[],
  computeDigest: DigestFunction,
): PackFile[] {
  // On a case-insensitive file system, an exported file can match a new name, so match by hash too.
  const exportedNamesAndDigests = new Set(
    previousEntries.flatMap(({ name, digest }) => [name, digest]),
  );
  return files.filter(({ name, digest }) => {
    const bytes = readFileIfExists(join(directory, name));
    const existingDigest = bytes && computeDigest(bytes);
    if (existingDigest === digest) return false;
    if (
      existingDigest === undefined ||
      exportedNamesAndDigests.has(name) ||
      exportedNamesAndDigests.has(existingDigest)
    )
      return true;
    throw createOutputConflictError(join(directory, name));
  });
}

function readOutputManifest(directory: string): OutputManifestEntry[] {
  const path = join(directory, OUTPUT_MANIFEST_FILE);
  const bytes = readFileIfExists(path);
  const entries = bytes ? parseOutputManifest(bytes.toString()) : [];
  if (!entries) throw createOutputConflictError(path);
  return entries;
}

/** A `stat` call is cheaper than an ENOENT exception for each file of a new pack. */
function readFileIfExists(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw createOutputConflictError(path);
  return stats && readFileSync(path);
}

function createOutputConflictError(path: string): UserError {
  return new UserError(
    `cannot overwrite ${formatDisplayPath(path)}: it is not an exported file listed in ${OUTPUT_MANIFEST_FILE}; move it, or pass a different \`--out\` directory`,
  );
}
