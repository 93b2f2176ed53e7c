/** Vector arithmetic for expected values, and an assertion with a tolerance. */

import { expect } from "vitest";

export const normalizeVector = (vector: number[]) =>
  vector.map((component) => component / Math.hypot(...vector));

export const dot = (a: number[], b: number[]) =>
  a.reduce((sum, component, index) => sum + component * b[index], 0);

export const scaleVector = (vector: number[], scale: number) =>
  vector.map((component) => component * scale);

/** The default `tolerance` is a few half-float ULPs. A scalar `expected` applies to all values. */
export function expectNear(actual: number[], expected: number[] | number, tolerance = 0.003) {
  expect(actual.length).toBeGreaterThan(0);
  const expectedValues = typeof expected === "number" ? actual.map(() => expected) : expected;
  const isNear = (value: number, index: number) =>
    Math.abs(value - expectedValues[index]) <=
    tolerance * Math.max(1, Math.abs(expectedValues[index]));
  expect(
    actual.map((value, index) => (isNear(value, index) ? expectedValues[index] : value)),
  ).toEqual(expectedValues);
}
