import { describe, expect, test } from "vitest";
import type { Declaration, WgslModule } from "../../../compiler/wgsl/ast.ts";
import {
  type PrintOptions,
  printDeclarations,
  printModule,
} from "../../../compiler/wgsl/print/print.ts";
import { expectValidWgsl } from "../../support/compile.ts";
import { getNagaError, getTintError } from "../../support/oracles.ts";
import { parseAndCheck, printAllDeclarations } from "../../support/wgsl.ts";

function findDeclaration({ declarations }: WgslModule, name: string) {
  return declarations.find((declaration) => declaration.name.text === name);
}

/** Prints `main`, with its name preserved, and its dependencies. */
function printMain(module: WgslModule, options: PrintOptions = {}): string {
  const shouldPreserveName = ({ name }: Declaration) => name.text === "main";
  const printed = printDeclarations([findDeclaration(module, "main")], {
    shouldPreserveName,
    ...options,
  });
  return printed.map(({ code }) => code).join("");
}

test("the output is independent of names, comments, whitespace, order, aliases and dead code", () => {
  const original = `
    struct Ray { origin: vec2f, reach: f32 }
    const GAIN = 2.0;
    fn tip(ray: Ray) -> f32 { return ray.origin.x + ray.reach * GAIN; }
    fn main(x: f32) -> f32 { let ray = Ray(vec2(x), 1); return tip(ray); }`;
  const equivalent = `
    fn main(input : Real) -> Real {
      const_assert true; /* unused */ const one = 1;
      let saturate: Beam = Beam(vec2<f32>(input), one);
      return (end(saturate));
      _ = unused();
    }
    fn unused() -> i32 { return 1; }
    @must_use fn end(b: Beam) -> f32 { return b.start.r + (b.size * (4 / 2)); }
    alias Real = f32;
    struct Beam { start: vec2<Real>, size: f32, }`;
  const expected =
    "fn main(a:f32)->f32{let b=A(vec2f(a),1);return B(b);}struct A{a:vec2f,b:f32}fn B(a:A)->f32{return a.a.x+a.b*2;}";
  expect(printMain(parseAndCheck(original))).toBe(expected);
  expect(printMain(parseAndCheck(equivalent))).toBe(expected);
});

test.each([
  ["0.1f", ".1f"],
  ["1.0 / 3.0", ".33333334f"],
  ["1e20", "1e20f"],
  ["0.00025", "25e-5f"],
  ["0x1.fffffep127", "34028234663852886e22f"],
  ["-0.0", "-0.f"],
  ["vec3(0.5)", "vec3f(.5)"],
  ["vec2(0.0, -0.0)", "vec2f(0,-0.)"],
  ["mat2x2f(0, 0, 0, 0)", "mat2x2f()"],
  ["array(vec2(0u), vec2(1, 2))", "array<vec2u,2>(vec2u(),vec2u(1,2))"],
  ["vec2(-2147483648, 1)", "vec2i(-2147483648,1)"],
])("the constant %s is printed as %s", async (value, expected) => {
  const code = printMain(parseAndCheck(`fn main() { let a = ${value}; }`));
  expect(code.replace(/^fn main\(\)\{\w+ a=|;\}$/g, "")).toBe(expected);
  await expectValidWgsl(code);
});

describe("valid code that naga rejects is printed in a form that it accepts", () => {
  test.each([
    "const K = mix(1.0, 2.0, 0.5); fn main() -> f32 { return K; }",
    "fn main() { _ = 1e308; for (_ = 1 << 40; false; _ = vec2(3.5e38)) {} }",
    "const R = array(modf(1.25), modf(2.25), modf(3.25), modf(4.25)); fn main(i: u32) { _ = R[i]; }",
    "fn main(x: i32) -> i32 { let zero = 0; return x / zero; }",
    "fn main(x: u32) -> u32 { let far = 40u; return x << far; }",
    "fn main(v: vec2i) -> vec2i { return v % vec2(v.y, 0); }",
    "fn main(v: vec2u) -> vec2u { let far = vec2(40, v.x); return v >> far; }",
    "fn main(x: u32) -> vec3u { var v = vec3(x); v /= vec3(x, vec2(x, 0)); return v; }",
    "fn main(v: vec2f) -> f32 { let past = 2; return v[past]; }",
    "fn main(x: i32) -> i32 { return x; var never = x; }",
    "fn main(x: i32) -> i32 { if x > 0 { return 1; } else { loop { return 2; } } }",
    "fn main(b: bool) -> bool { return false && (b && 1 / 0 == 1); }",
  ])("%s", async (text) => {
    expect(getNagaError(text)).toBeDefined();
    await expectValidWgsl(printMain(parseAndCheck(text)));
  });

  test.each(
    ["u32", "i32", "f32", "vec2u", "vec2i", "vec2f"].flatMap((type) => {
      const halves = type.startsWith("vec") ? "vec4h" : "vec2h";
      return [
        [type, halves],
        [halves, type],
      ];
    }),
  )("a bitcast from %s to %s", async (source, result) => {
    const text = `enable f16; fn cast_bits(x: ${source}) -> ${result} { return bitcast<${result}>(x); }`;
    expect(getNagaError(text)).toBeDefined();
    await expectValidWgsl(printAllDeclarations(text));
  });
});

test("a `frexp` result whose argument overflows `f32` is printed as valid code", async () => {
  expect(
    await getTintError(printAllDeclarations("fn main() { var parts = frexp(3.5e38); }")),
  ).toBeUndefined();
});

describe("the output stays small", () => {
  test("for a table that is used many times", async () => {
    const table = Array.from({ length: 60 }, (_, index) => index + 0.25);
    const uses = "sum += TABLE[i];".repeat(100);
    const code = printMain(
      parseAndCheck(`const TABLE = array(${table}); fn main(i: u32) { var sum = 0.0; ${uses} }`),
    );
    expect(code.match(/59\.25/g)).toHaveLength(1);
    await expectValidWgsl(code);
  });

  test("for a constant that doubles at each level", () => {
    const levels = Array.from({ length: 12 }, (_, n) => `const c${n + 1} = array(c${n}, c${n});`);
    const text = `const c0 = 1.5; ${levels.join("")} fn main(i: u32) { _ = c12[i]; }`;
    expect(printMain(parseAndCheck(text)).length).toBeLessThan(1000);
  });

  test("for types that are nested to the limit", async () => {
    const levels = Array.from({ length: 15 }, (_, n) => `alias t${n + 1} = array<t${n}, 1>;`);
    const code = printMain(
      parseAndCheck(`alias t0 = f32; ${levels.join("")} fn main() { var a: t15; }`),
    );
    expect(code).toContain("alias ");
    expect(await getTintError(code)).toBeUndefined();
  });
});

test("thousands of generated names are short, unique and valid", async () => {
  const range = Array.from({ length: 1500 }, (_, index) => index);
  const code = printAllDeclarations(`
    ${range.map((n) => `fn g${n}() {}`).join("")}
    fn main(v0: f32) { ${range.map((n) => `let v${n + 1} = abs(v${n});`).join("")} }`);
  expect(code).not.toMatch(/(fn|let) \w{4}/);
  expect(await getTintError(code)).toBeUndefined();
});

test("a generated name does not collide with a preserved name that is found later", async () => {
  const module = parseAndCheck(`
    fn main(x: f32) -> f32 { return helper(x); }
    fn helper(y: f32) -> f32 { return A(y) + a(y); }
    fn A(z: f32) -> f32 { return z; }
    fn a(z: f32) -> f32 { return z; }`);
  const code = printMain(module, { shouldPreserveName: ({ name }) => name.text !== "helper" });
  expect(code).toContain("fn B(b:f32)->f32{return A(b)+a(b);}");
  await expectValidWgsl(code);
});

test("foreign declarations are referenced but not printed, and externals are substituted", () => {
  const library = parseAndCheck(`
    const HALF = 0.5;
    const TAPS = array(1.0, 2.0);
    struct Input { time: f32 }
    struct Params { speed: f32 }
    fn fetch(x: f32) -> f32 { return x; }`);
  const { type, name, source } = findDeclaration(library, "Params");
  const params: Declaration = {
    kind: "external",
    name,
    type,
    attributes: [],
    source,
    start: 0,
    end: 0,
  };
  const module = parseAndCheck(
    "fn twice(x: f32) -> f32 { return x + x; } fn main(in: Input, i: u32) -> f32 { return twice(in.time * HALF + TAPS[i] * params.speed); }",
    {
      lookup: (identifier) =>
        identifier === "params" ? params : findDeclaration(library, identifier),
      listNames: () => [],
    },
  );
  const [main, ...rest] = printDeclarations([findDeclaration(module, "main")], {
    prefix: "my",
    isForeign: (declaration) => declaration.source === library.source,
    substituteExternal: (access, { useDeclaration }) =>
      access.kind === "member"
        ? `${useDeclaration(findDeclaration(library, "fetch"))}(7)`
        : undefined,
  });
  expect(main.code).toBe("fn myA(a:Input,b:u32)->f32{return myB(a.time*.5+TAPS[b]*fetch(7));}");
  expect(Array.from(main.uses, (used) => used.name.text)).toEqual([
    "Input",
    "twice",
    "TAPS",
    "fetch",
  ]);
  expect(rest.map(({ declaration }) => declaration.name.text)).toEqual(["twice"]);
});

test("all uses of an override-sized array keep the same type", async () => {
  const code = printAllDeclarations(`
    override lanes: u32;
    alias Tile = array<f32, (lanes >> 1)>;
    var<workgroup> tile: Tile;
    fn clear(memory: ptr<workgroup, Tile>) { memory[0] = 0; }
    fn main() { clear(&tile); }`);
  expect(await getTintError(code)).toBeUndefined();
});

test("printModule keeps directives, entry points and overrides", () => {
  const module = parseAndCheck(`
    diagnostic(off, derivative_uniformity);
    fn unused() {}
    @id(3) override spare: u32;
    @compute @workgroup_size(8) fn run() {}`);
  expect(printModule(module)).toBe(
    "diagnostic(off,derivative_uniformity);@compute@workgroup_size(8)fn run(){}@id(3)override spare:u32;",
  );
});
