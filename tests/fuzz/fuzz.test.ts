import { expect, test } from "vitest";
import { runFuzzer } from "./fuzz.ts";
import { TARGETS } from "./targets.ts";

test.each([
  ["modules", 2000],
  ["extensions", 500],
  ["shaders", 500],
  ["flow", 1000],
])(
  "fuzzing %s finds no input that the compiler accepts and a browser rejects",
  async (name, count) => {
    const { failures, accepted, rejected } = await runFuzzer(TARGETS[name], 1, count);
    expect(Object.fromEntries(failures)).toEqual({});
    // The run is meaningful only if it covers both accepted and rejected inputs.
    expect(accepted).toBeGreaterThan(count / 10);
    expect(rejected).toBeGreaterThan(count / 10);
  },
);

test("an exception in the compiler is reported as a failure", async () => {
  const throwError = () => Promise.reject(new Error("broken"));
  const { failures } = await runFuzzer({ ...TARGETS.flow, checkInput: throwError }, 1, 1);
  expect([...failures.keys()]).toEqual([expect.stringContaining("threw Error: broken")]);
});
