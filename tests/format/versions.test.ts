import { describe, expect, test } from "vitest";
import {
  checkPackVersion,
  checkRecordVersions,
  READABLE_VERSIONS,
  RECORD_VERSIONS,
} from "../../format/versions.ts";

const RANGES = {
  record: { min: 2, max: 4 },
  abi: { min: 3, max: 5 },
  prelude: { min: 1, max: 6 },
  pack: { min: 7, max: 9 },
};

const REBUILD = "Rebuild it with the shaderkiln version that the application uses.";
const TOO_OLD = `It is too old. ${REBUILD}`;
const TOO_NEW = "It is too new. Upgrade the application's shaderkiln to the version that built it.";

const checkVersions = (versions: unknown) =>
  checkRecordVersions({ name: "ember", versions }, RANGES);

test("this release reads what it writes, and what 0.1.0 and 0.2.0 wrote", () => {
  for (const versions of [RECORD_VERSIONS, [1, 1, 1]])
    expect(() => checkRecordVersions({ name: "ember", versions })).not.toThrow();
  for (const version of [READABLE_VERSIONS.pack.max, 1])
    expect(() => checkPackVersion(version)).not.toThrow();
});

describe("a record", () => {
  test.for([
    [2, 3, 1],
    [3, 4, 2],
    [4, 5, 6],
    [2, 5, 3],
  ])("with versions in range is accepted: %#", (versions) => {
    expect(() => checkVersions(versions)).not.toThrow();
  });

  test.each([
    [[1, 3, 1], "record format version 1", "2 to 4", TOO_OLD],
    [[5, 3, 1], "record format version 5", "2 to 4", TOO_NEW],
    [[2, 2, 1], "ABI version 2", "3 to 5", TOO_OLD],
    [[2, 6, 1], "ABI version 6", "3 to 5", TOO_NEW],
    [[2, 3, 0], "prelude version 0", "1 to 6", TOO_OLD],
    [[2, 3, 7], "prelude version 7", "1 to 6", TOO_NEW],
  ])("with versions %j is rejected for its %s", (versions, actual, range, hint) => {
    expect(() => checkVersions(versions)).toThrow(
      `Shader "ember" has ${actual}, but this runtime reads versions ${range}. ${hint}`,
    );
  });

  test.each([[undefined], [null], ["234"], [{ length: 3 }], [[2, 3]], [[2, 3, 1, 1]]])(
    "with %j for its list of versions is malformed",
    (versions) => {
      expect(() => checkVersions(versions)).toThrow(
        'Shader "ember" has malformed versions: expected [record format, ABI, prelude], ' +
          `got ${JSON.stringify(versions)}. ${REBUILD}`,
      );
    },
  );

  test.each(["3", 3.5, -1, null])("with the ABI version %j is malformed", (version) => {
    expect(() => checkVersions([2, version, 1])).toThrow(
      'Shader "ember" has a malformed ABI version: expected a non-negative integer, ' +
        `got ${JSON.stringify(version)}. ${REBUILD}`,
    );
  });
});

describe("a pack", () => {
  test.each([7, 8, 9])("of version %i is accepted", (version) => {
    expect(() => checkPackVersion(version, RANGES)).not.toThrow();
  });

  test.each([
    [6, `pack format version 6, but this runtime reads versions 7 to 9. ${TOO_OLD}`],
    [10, `pack format version 10, but this runtime reads versions 7 to 9. ${TOO_NEW}`],
    ["8", 'a malformed pack format version: expected a non-negative integer, got "8"'],
  ])("of version %j is rejected", (version, message) => {
    expect(() => checkPackVersion(version, RANGES)).toThrow(`The manifest has ${message}`);
  });
});

test("a range of one version is named as that version", () => {
  const ranges = { ...RANGES, pack: { min: 2, max: 2 } };
  expect(() => checkPackVersion(3, ranges)).toThrow("but this runtime reads only version 2.");
});
