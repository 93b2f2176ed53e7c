/** Each line in `rules/` is valid (`ok`) or invalid (`no`) for both the checker and Tint. */

import { describe, expect, test } from "vitest";
import { getTintError } from "../../support/oracles.ts";
import { checkSource, readCaseFiles, toModule } from "./support.ts";

describe.each(readCaseFiles("rules"))("%s", (_, text) => {
  const cases = text.split("\n").filter((line) => line !== "" && !line.startsWith("#"));

  test.each(cases)("%s", async (line) => {
    const isValid = line.startsWith("ok ");
    const source = line.slice(3);
    expect(checkSource(source).messages).toHaveLength(isValid ? 0 : 1);
    expect((await getTintError(toModule(source))) === undefined).toBe(isValid);
  });
});
