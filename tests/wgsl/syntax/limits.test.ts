import { describe, expect, test } from "vitest";
import { checkWgsl } from "../../../compiler/check-wgsl.ts";
import { DiagnosticCollector } from "../../../compiler/diagnostics/collector.ts";
import { createSource } from "../../../compiler/diagnostics/source.ts";
import { parseWgsl } from "../../../compiler/wgsl/syntax/parse.ts";
import { getNagaError, getTintError } from "../../support/oracles.ts";
import { printAllDeclarations } from "../../support/wgsl.ts";

const createNestingGenerator = (open: string, inner: string, close: string) => (depth: number) =>
  open.repeat(depth) + inner + close.repeat(depth);
const createAssignmentGenerator =
  (generateExpression: (depth: number) => string) => (depth: number) =>
    `x = ${generateExpression(depth)};`;
const wrapInFunction = (body: string) =>
  `fn g(a: i32) -> i32 { return a; } fn f(b: bool) { var x = 1; var v = vec2i(); ${body} }`;

/** Each nested construct, with its source generator and its maximum accepted depth. */
const NESTED_CONSTRUCTS: [string, (depth: number) => string, number][] = [
  ["additions", createAssignmentGenerator(createNestingGenerator("", "x", " + x")), 500],
  ["swizzles", (depth) => `v = v${".yx".repeat(depth)};`, 500],
  ["parentheses", createAssignmentGenerator(createNestingGenerator("x - (", "x", ")")), 119],
  ["calls", createAssignmentGenerator(createNestingGenerator("g(", "x", ")")), 119],
  [
    "calls around a constant",
    createAssignmentGenerator(
      createNestingGenerator("g(", "array(vec2(-1, 2), vec2(3))[x].x", ")"),
    ),
    116,
  ],
  ["indices", createAssignmentGenerator(createNestingGenerator("v[", "x", "]")), 119],
  ["negations", createAssignmentGenerator(createNestingGenerator("- ", "x", "")), 119],
  ["blocks", createNestingGenerator("{", "x = 1;", "}"), 119],
  ["ifs", createNestingGenerator("if b {", "x = 1;", "}"), 62],
  ["loops", createNestingGenerator("for (var i = 0; i < 2; i++) {", "x = 1;", "}"), 62],
  ["switches", createNestingGenerator("switch x { default {", "x = 1;", "}}"), 41],
  [
    "continuing blocks",
    createNestingGenerator("loop { if b { break; } continuing {", "x = 1;", "}}"),
    41,
  ],
  ["else ifs", (depth) => `if b {} ${"else if b { x = 1; }".repeat(depth)} else { x = 2; }`, 123],
];

describe.each(NESTED_CONSTRUCTS)("%s", (_, generateBody, limit) => {
  test("at the limit are accepted by Tint and naga, as written and as printed", async () => {
    const text = wrapInFunction(generateBody(limit));
    expect(checkWgsl(text)).toEqual([]);
    expect(await getTintError(text)).toBeUndefined();
    expect(await getTintError(printAllDeclarations(text))).toBeUndefined();
    expect(getNagaError(printAllDeclarations(text))).toBeUndefined();
  });

  test.each([limit + 1, 10_000])("at depth %i produce one error", (depth) => {
    expect(checkWgsl(wrapInFunction(generateBody(depth)))).toEqual([
      expect.objectContaining({ message: expect.stringMatching(/more than \d+/) }),
    ]);
  });
});

test.each([
  [createNestingGenerator("(", "x", ")"), 63],
  [createNestingGenerator("v[", "x", "]"), 63],
  [createNestingGenerator("~", "x", ""), 64],
  [createNestingGenerator("--", "x", ""), 32],
])("a file kind can set stricter limits (%#)", (generateExpression, limit) => {
  const getErrorsAtDepth = (depth: number) => {
    const { all, report } = new DiagnosticCollector();
    const source = createSource(
      "test.wgsl",
      wrapInFunction(createAssignmentGenerator(generateExpression)(depth)),
    );
    parseWgsl(source, report, { maxBrackets: 64, maxPrefixOperators: 64 });
    return all.map(({ message }) => message);
  };
  expect(getErrorsAtDepth(limit)).toEqual([]);
  expect(getErrorsAtDepth(limit + 1)).toEqual([expect.stringContaining("more than 64")]);
});

// Each case takes minutes if a regular expression or error recovery is quadratic in the length.
test.each([
  ["a number", `const a = ${"1".repeat(500_000)}x;`],
  ["a hexadecimal number", `const a = 0x${"1".repeat(250_000)}.${"01".repeat(125_000)}z;`],
  ["an indent", " ".repeat(500_000) + "x;\n".repeat(20_000)],
])("%s of half a megabyte is rejected without timing out", (_, text) => {
  expect(checkWgsl(text)[0]).toMatchObject({ line: 1, severity: "error" });
});
