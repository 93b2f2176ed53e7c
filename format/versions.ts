/**
 * The versions of each stored format that this release reads. It writes the newest of them. Raise
 * `max` when an older release would misread the new output, and `min` when support for a version
 * is removed.
 */

import { decodeVersions } from "./decode-fields.ts";
import { formatMessage } from "./messages.ts";
import type { FamilyRecord, RecordVersions, StoredRecordVersions } from "./record.ts";

/** Both bounds are inclusive. */
interface VersionRange {
  readonly min: number;
  readonly max: number;
}

export type VersionRanges = Readonly<Record<keyof RecordVersions | "pack", VersionRange>>;

export const READABLE_VERSIONS: VersionRanges = {
  record: { min: 1, max: 2 },
  abi: { min: 1, max: 2 },
  prelude: { min: 1, max: 1 },
  pack: { min: 1, max: 2 },
};

export const RECORD_VERSIONS: StoredRecordVersions = [
  READABLE_VERSIONS.record.max,
  READABLE_VERSIONS.abi.max,
  READABLE_VERSIONS.prelude.max,
];

const formatRebuildHint = (): string =>
  formatMessage`Rebuild it with the shaderkiln version that the application uses.`;

/** Throws unless each of the record's versions is in its range. */
export function checkRecordVersions(
  { name, versions }: Pick<FamilyRecord, "name" | "versions">,
  ranges: VersionRanges = READABLE_VERSIONS,
): void {
  const subject = `Shader "${name}"`;
  const decoded = decodeVersions(versions);
  if (!decoded) {
    throw new Error(
      formatMessage`${subject} has malformed versions: expected [record format, ABI, prelude], ` +
        formatMessage`got ${JSON.stringify(versions)}. ${formatRebuildHint()}`,
    );
  }
  checkVersion(subject, "record format", decoded.record, ranges.record);
  checkVersion(subject, "ABI", decoded.abi, ranges.abi);
  checkVersion(subject, "prelude", decoded.prelude, ranges.prelude);
}

/** Throws unless `version`, the `format` key of a pack's manifest, is in its range. */
export function checkPackVersion(version: number, ranges: VersionRanges = READABLE_VERSIONS): void {
  checkVersion("The manifest", "pack format", version, ranges.pack);
}

function checkVersion(
  subject: string,
  formatName: string,
  version: number,
  { min, max }: VersionRange,
): void {
  if (!Number.isInteger(version) || version < 0) {
    throw new Error(
      formatMessage`${subject} has a malformed ${formatName} version: expected a non-negative integer, ` +
        formatMessage`got ${JSON.stringify(version)}. ${formatRebuildHint()}`,
    );
  }
  if (version >= min && version <= max) return;
  const range =
    min === max ? formatMessage`only version ${min}` : formatMessage`versions ${min} to ${max}`;
  const hint =
    version < min
      ? formatMessage`It is too old. ${formatRebuildHint()}`
      : formatMessage`It is too new. Upgrade the application's shaderkiln to the version that built it.`;
  throw new Error(
    formatMessage`${subject} has ${formatName} version ${version}, but this runtime reads ${range}. ${hint}`,
  );
}
