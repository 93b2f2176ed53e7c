import { expect, test } from "vitest";
import { assembleProgram, checkWgsl, compileProgram } from "../../../compiler/index.ts";
import {
  compileAndValidate,
  expectValidWgsl,
  getDiagnosticSnippets,
} from "../../support/compile.ts";
import { getNagaError } from "../../support/oracles.ts";

const FILTER = "@diagnostic(off, derivative_uniformity)";

const createProgramSource = (declarations: string, body = "") => `${declarations}
@group(1) @binding(0) var<storage> weights: array<f32>;
@fragment fn shade() -> @location(0) vec4f { ${body} return vec4f(weights[0]); }`;

test.each([
  ["ptr<storage, f32>", "fn read(p: ptr<storage, f32>) { _ = *p; }", "read(&weights[1]);"],
  [FILTER, "", `${FILTER} if weights[1] > 0 { discard; }`],
  [FILTER, "", `switch 0 ${FILTER} { default {} }`],
  [FILTER, `fn clip() ${FILTER} { discard; }`, "clip();"],
])("a program rejects `%s` where naga does: %s %s", (expectedSpanText, declarations, body) => {
  const text = createProgramSource(declarations, body);
  expect(checkWgsl(text)).toEqual([]);
  expect(getNagaError(text)).toBeDefined();
  expect(getDiagnosticSnippets(text, compileProgram(text).diagnostics)).toEqual([
    ["shader-compile-error", expectedSpanText],
  ]);
});

test("unsupported constructs in dead code are not errors", async () => {
  const unused = "requires unrestricted_pointer_parameters; fn unused(p: ptr<storage, f32>) {}";
  const used = `${FILTER} fn reset(p: ptr<function, f32>) { *p = 0; }`;
  const result = compileProgram(createProgramSource(unused + used, "var x = 1.0; reset(&x);"));
  expect(result.diagnostics).toEqual([]);
  await expectValidWgsl(assembleProgram(result.program));
});

test("a surface shader can pass a pointer to a member", async () => {
  await compileAndValidate(`
    fn darken(color: ptr<function, vec3f>) { *color *= 0.5; }
    fn surface(in: SurfaceInput) -> SurfaceOutput {
      var s = surface_default();
      darken(&s.baseColor);
      return s;
    }`);
});
