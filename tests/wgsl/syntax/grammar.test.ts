import { describe, expect, test } from "vitest";
import { DiagnosticCollector } from "../../../compiler/diagnostics/collector.ts";
import { createSource, getSpanText } from "../../../compiler/diagnostics/source.ts";
import type { Expression, VariableDeclaration } from "../../../compiler/wgsl/ast.ts";
import { parseWgsl } from "../../../compiler/wgsl/syntax/parse.ts";
import { getTintError } from "../../support/oracles.ts";

function parseText(text: string) {
  const diagnostics = new DiagnosticCollector();
  return {
    module: parseWgsl(createSource("test.wgsl", text), diagnostics.report),
    errors: diagnostics.all,
  };
}

function parseExpressionText(text: string): Expression {
  const { module, errors } = parseText(`const a = ${text};`);
  expect(errors).toEqual([]);
  return (module.declarations[0] as VariableDeclaration).initializer;
}

function formatAst(node: Expression): string {
  switch (node.kind) {
    case "binary":
      return `(${formatAst(node.left)} ${node.operator} ${formatAst(node.right)})`;
    case "unary":
      return `(${node.operator}${formatAst(node.operand)})`;
    case "call":
      return `${formatAst(node.callee)}(${node.args.map(formatAst).join(", ")})`;
    case "identifier":
      return node.templateArgs ? `${node.name}⟨${node.templateArgs.map(formatAst)}⟩` : node.name;
    default:
      return getSpanText(node);
  }
}

test.each([
  ["a + b * c - d", "((a + (b * c)) - d)"],
  ["a << b < c + d && e && !f", "((((a << b) < (c + d)) && e) && (!f))"],
  ["a--b*c", "(a - ((-b) * c))"],
  ["--a", "(-(-a))"],
  ["-a.x[1] * *&b", "((-a.x[1]) * (*(&b)))"],
  ["array<vec2<f32>,2>()", "array⟨vec2⟨f32⟩,2⟩()"],
  ["array<i32,(a>b)>()", "array⟨i32,(a > b)⟩()"],
  ["array<i32,1<<2,>()", "array⟨i32,(1 << 2)⟩()"],
  ["a<b||c>d", "((a < b) || (c > d))"],
  ["f(a<b)>c", "(f((a < b)) > c)"],
  ["f(1<b,c>d,)", "f((1 < b), (c > d))"],
  ["a</* > */b", "(a < b)"],
])("%s is parsed as %s", (text, expected) => {
  expect(formatAst(parseExpressionText(text))).toBe(expected);
});

test("the span of a binary expression includes the parentheses of its operands", () => {
  expect(getSpanText(parseExpressionText("(a + b) * (c)"))).toBe("(a + b) * (c)");
});

test.each([
  ["0", "abstract-int", 0n],
  ["0x7fffffffffffffff", "abstract-int", 2n ** 63n - 1n],
  ["0X1Fu", "u32", 31],
  ["0x1f", "abstract-int", 31n],
  ["2147483647i", "i32", 2147483647],
  ["01.", "abstract-float", 1],
  [".5e+1", "abstract-float", 5],
  ["0.1f", "f32", Math.fround(0.1)],
  ["7f", "f32", 7],
  ["1.0009h", "f16", 1],
  ["0xa.8p-1", "abstract-float", 5.25],
  ["0x.8", "abstract-float", 0.5],
  ["0x1p-149f", "f32", 2 ** -149],
  ["0x10p-1078", "abstract-float", 2 ** -1074],
])("%s has type %s", (text, name, value) => {
  expect(parseExpressionText(text)).toMatchObject({ type: { name }, value });
});

describe("agrees with Tint on", () => {
  const values = `
    2147483648i 4294967296u 9223372036854775808 1e309 3.4028235e38f 3.40282346e38f 0x1p128f 0x1.p
    0x1p-150f 0x1.000001p0f 0x1.00000000000000000001p0 012 1e 0x 1.0.0 1u32 1<2<3 1&2|3 1<<2<<3
    1+2<<3 1<<2+3 true&&true||true true&true==true (1<<2)<3 1<<2==1+3 array<>(1) vec2(1,,)
  `;
  const modules = [
    ...values
      .trim()
      .split(/\s+/)
      .map((value) => `const a = ${value};`),
    "const größe = 1; const 朝焼け = größe;",
    "const _a = 1; const a__ = 2;",
    "const __a = 1;",
    "const _ = 1;",
    "const a\u200db = 1;",
    "const \u{11F04} = 1;",
    "const\u0085a\u200e=\u2028 1;",
    "// \u2029 not a comment",
    "/* /* */ */ const a = 1;",
    "/* /* */ const a = 1;",
    "/*/ const a = 1;",
    "const a = 1; // \0",
    ";;const a = 1;;",
    "; enable f16;",
    "enable f16,; diagnostic(off, a.b,);",
    "var<private> a: vec2<i32>= vec2(1);",
    "struct S { a: i32, }; struct T {}",
    "@must_use() fn f() -> i32 { return 1; }",
    "@id(0) const a = 1;",
    "@fragment fn f(@builtin((position)) p: vec4f) {}",
    "fn f() { var a = 1; (a)++; *&a = 1; _ = a; }",
    "fn g() {} fn f() { (g()); }",
    "fn f() { _ += 1; }",
    "fn f() { switch 1 { case 1, default,: {} } }",
    "fn f() { loop { continuing { ; break if true; } } }",
    "fn f() { loop { break; continuing {} ; } }",
    "fn f() { continuing {} }",
    "fn f() { for (;; var a = 1) { break; } }",
    "fn elif(a: i32) {} fn f() { if true {} elif(1); }",
    "fn f() { let precision_ = 1; let float = 2; let uniform = float; }",
  ];
  test.each(modules)("%j", async (text) => {
    const { errors } = parseText(text);
    const error = await getTintError(text);
    expect(errors.length > 0, error ?? errors[0]?.message).toBe(error !== undefined);
  });
});

test("an import lists names, with their local names, and a path", () => {
  const { module, errors } = parseText('import { a, b as c, } from "../my noise.wgsl";\nfn f() {}');
  const [{ names, path }] = module.imports;
  expect(errors).toEqual([]);
  expect(names.map(({ imported, local }) => [imported.text, local.text])).toEqual([
    ["a", "a"],
    ["b", "c"],
  ]);
  expect([path.text, getSpanText(path)]).toEqual(["../my noise.wgsl", '"../my noise.wgsl"']);
});
