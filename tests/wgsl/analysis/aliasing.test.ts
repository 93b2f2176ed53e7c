import { expect, test } from "vitest";
import { checkWgsl } from "../../../compiler/check-wgsl.ts";
import { getTintError } from "../../support/oracles.ts";

const FUNCTIONS = `
  var<private> g: vec2i;
  var<workgroup> counter: atomic<u32>;
  fn copy(a: ptr<function, i32>, b: ptr<function, i32>) { *a = *b; }
  fn relay(a: ptr<function, i32>, b: ptr<function, i32>) { let c = &*a; copy(c, b); }
  fn add(a: ptr<function, i32>, b: ptr<function, i32>) { _ = *a + *b; }
  fn ignore(a: ptr<function, i32>, b: ptr<function, i32>) { (*a)++; _ = &*b; }
  fn readGlobal() -> i32 { return g.x; }
  fn fill(p: ptr<private, vec2i>) { p.y = readGlobal(); }
  fn peek(p: ptr<private, vec2i>) { _ = p.yx + g; }
  fn drain(p: ptr<private, vec2i>) { g = p.yx; }
  fn count(p: ptr<workgroup, atomic<u32>>) { atomicAdd(p, atomicLoad(&counter)); }
  fn watch(p: ptr<workgroup, atomic<u32>>) { _ = atomicLoad(p) + atomicLoad(&counter); }`;

test.each([
  ["copy(&x, &y);", undefined],
  ["add(&x, &x);", undefined],
  ["ignore(&x, &x);", undefined],
  ["peek(&g);", undefined],
  ["watch(&counter);", undefined],
  ["copy(&x, &x);", "two pointers into `x`"],
  ["let p = &x; relay(p, &x);", "two pointers into `x`"],
  ["copy(&pair[0], &pair[1]);", "two pointers into `pair`"],
  ["fill(&g);", "accesses `g` both by name"],
  ["drain(&g);", "accesses `g` both by name"],
  ["count(&counter);", "accesses `counter` both by name"],
])("%s", async (statements, error) => {
  const text = `${FUNCTIONS} fn main() { var x = 1; var y = 2; var pair = array(1, 2); ${statements} }`;
  const messages = checkWgsl(text).map(({ message }) => message);
  expect(messages).toEqual(error ? [expect.stringContaining(error)] : []);
  expect((await getTintError(text)) !== undefined).toBe(error !== undefined);
});
