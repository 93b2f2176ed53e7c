import { expect, test } from "vitest";
import { checkWgsl } from "../../compiler/check-wgsl.ts";
import { readConformanceCases } from "../support/reference.ts";

const cases = readConformanceCases();

const results = cases.map(({ id, group, valid, code }) => {
  const error = checkWgsl(code).find(({ severity }) => severity === "error");
  return { id, group, valid, error, isCorrect: valid === (error === undefined) };
});

function formatScore(name, groupResults) {
  const correctCount = groupResults.filter(({ isCorrect }) => isCorrect).length;
  const percent = ((100 * correctCount) / groupResults.length).toFixed(2);
  return `${name.padEnd(56)}${`${correctCount}/${groupResults.length}`.padStart(12)}${percent.padStart(8)}%`;
}

test("no valid case is rejected", () => {
  const rejected = results.filter(({ valid, isCorrect }) => valid && !isCorrect);
  expect(rejected.map(({ id, error }) => `${id}: ${error.message}`)).toEqual([]);
});

test("at least 99.9% of the cases have the expected validity", () => {
  const groups = [...new Set(results.map(({ group }) => group))];
  const lines = groups.map((name) =>
    formatScore(
      name,
      results.filter(({ group }) => group === name),
    ),
  );
  console.log([...lines, formatScore("all", results)].join("\n"));

  const mismatches = results.filter(({ isCorrect }) => !isCorrect).map(({ id }) => id);
  expect(mismatches.length, mismatches.join("\n")).toBeLessThanOrEqual(cases.length / 1000);
});
