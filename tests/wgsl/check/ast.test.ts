/** Tests the tree annotations that the checker writes and later passes depend on. */

import { expect, test } from "vitest";
import { BEHAVIOR } from "../../../compiler/wgsl/ast.ts";
import { getTypeAlignment, getTypeSize } from "../../../compiler/wgsl/layout.ts";
import { ABSTRACT_INT, F32, formatType } from "../../../compiler/wgsl/types.ts";
import { checkSource } from "./support.ts";

const getStatements = (source) => checkSource(source).declarations.get("f").body.statements;

test("an abstract operand takes its context's type, and keeps its own operands abstract", () => {
  const [{ initializer }] = getStatements("> let a = x * (1 + 2);");
  expect(initializer).toMatchObject({ type: F32, stage: "runtime", value: undefined });
  expect(initializer.right).toMatchObject({ type: F32, stage: "const", value: 3 });
  expect(initializer.right.left).toMatchObject({ type: ABSTRACT_INT, value: 1n });
});

test("a memory view resolves through pointers to its root variable", () => {
  const [array, pointer, assignment] = getStatements(
    "> var a: array<vec2f, 2>; let p = &a[1]; p.y = 1;",
  );
  expect(formatType(pointer.type)).toBe("ptr<function, vec2f>");
  expect(assignment.target.view.root).toBe(array);
  expect(assignment.target.indices).toEqual([1]);
});

test("a function lists its calls in evaluation order, and the globals that it references", () => {
  const { calls, globals } = checkSource(`
    override gain = 1.0; var<private> level: f32; var<private> other: f32; const K = 2.0;
    fn g(a: f32) -> f32 { return a + other; }
    fn f() { level = g(sin(f32(K))) * max(gain, level); }`).declarations.get("f");
  expect(calls.map((call) => `${call.calleeKind} ${call.callee.name}`)).toEqual([
    "builtin sin",
    "function g",
    "builtin max",
  ]);
  expect([...globals.keys()].map(({ name }) => name.text)).toEqual(["level", "gain"]);
});

test("compound statements are annotated with their behaviors", () => {
  const [loop] = getStatements("> loop { if b { continue; } else if !b { return; } break; }");
  expect(loop.body.statements[0].behaviors).toBe(
    BEHAVIOR.next | BEHAVIOR.continue | BEHAVIOR.return,
  );
  expect(loop.behaviors).toBe(BEHAVIOR.next | BEHAVIOR.return);
});

test.each([
  ["a: f32, b: vec3f, c: f32", [0, 16, 28], 32, 16],
  ["a: vec2h, b: mat3x3h, c: f16", [0, 8, 32], 40, 8],
  ["a: array<vec3f, 2>, b: mat3x2f", [0, 32], 64, 16],
  ["@size(20) a: f32, b: f32, @align(64) c: atomic<u32>", [0, 20, 64], 128, 64],
])("struct { %s } has the layout that WGSL specifies", (members, offsets, size, alignment) => {
  const { type } = checkSource(`enable f16; struct S { ${members} }`).declarations.get("S");
  expect(type.members.map(({ offset }) => offset)).toEqual(offsets);
  expect([getTypeSize(type), getTypeAlignment(type)]).toEqual([size, alignment]);
});
