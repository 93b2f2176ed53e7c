import { expect, test } from "vitest";
import type { CheckerEnvironment } from "../../../compiler/wgsl/check/environment.ts";
import { INVALID } from "../../../compiler/wgsl/types.ts";
import { checkSource } from "./support.ts";

const LIBRARY = `
  const GAIN = 2;
  struct Settings { speed: f32 }
  fn saturate(a: bool) -> bool { return a; }
  fn edge(a: f32) -> f32 { return fwidth(a); }`;

function createEnvironment(): CheckerEnvironment {
  const { declarations } = checkSource(LIBRARY);
  const createExternal = (type) => ({ kind: "external", attributes: [], type });
  declarations.set("params", createExternal(declarations.get("Settings").type));
  declarations.set("broken", createExternal(INVALID));
  return {
    lookup: (name) => declarations.get(name),
    listNames: () => declarations.keys(),
    explainUndefined: (name) =>
      name === "iTime" ? { message: "no time here", hint: "" } : undefined,
  };
}

const checkInEnvironment = (source) => checkSource(source, createEnvironment());

test("environment names shadow predeclared names and are shadowed by module names", () => {
  expect(checkInEnvironment("> if saturate(b) { let p: Settings = params; }").messages).toEqual([]);
  expect(checkInEnvironment("const GAIN = true; const_assert GAIN;").messages).toEqual([]);
});

test("converting an environment constant does not mutate it", () => {
  expect(
    checkInEnvironment("const a: f32 = GAIN; const c: u32 = GAIN; const_assert (GAIN << 40) > 0;")
      .messages,
  ).toEqual([]);
});

test("an external is a read-only run-time value", () => {
  expect(checkInEnvironment("> const a = params.speed; params.speed = 1.0;").messages).toEqual([
    "`const a` needs a constant, but `params` is known only at run time",
    "`params.speed` is not a variable, so it cannot be assigned to",
  ]);
});

test("hints use the environment's names and explanations", () => {
  expect(checkInEnvironment("> _ = parms; _ = params.sped; _ = iTime;").diagnostics).toMatchObject([
    { hint: "did you mean `params`?" },
    { message: "no time here" },
    { message: "`params` has no `sped`", hint: "did you mean `speed`?" },
  ]);
});

test("an invalid declaration causes no errors as a value, a function or a type", () => {
  expect(checkInEnvironment("> var a: broken = broken(broken.x); a.y += 1;").messages).toEqual([]);
});

test("stage restrictions propagate from an environment function", () => {
  expect(
    checkInEnvironment("@compute @workgroup_size(1) fn f() { _ = edge(1.0); }").messages,
  ).toEqual(["a compute shader cannot use `fwidth`, which `edge` does"]);
});

test("a lookup may check another module", () => {
  const environment: CheckerEnvironment = {
    lookup: (name) => checkSource(LIBRARY).declarations.get(name),
    listNames: () => [],
  };
  expect(checkSource("> let a = edge(x) * GAIN; _ = a;", environment).messages).toEqual([]);
});
