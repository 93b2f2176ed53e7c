import { expect, test } from "vitest";
import { getTintError } from "../support/oracles.ts";
import { readConformanceCases } from "../support/reference.ts";
import { printAllDeclarations } from "../support/wgsl.ts";

test("every valid conformance case prints to code that Tint accepts", async () => {
  const cases = readConformanceCases().filter(({ valid }) => valid);
  const failures: string[] = [];
  for (const { id, code } of cases) {
    const error = await getTintError(printAllDeclarations(code));
    if (error) failures.push(`${id}: ${error}`);
  }
  expect(cases.length).toBeGreaterThan(5000);
  expect(failures).toEqual([]);
});
