import { expect, test } from "vitest";
import { assembleProgram, compileProgram } from "../../compiler/index.ts";
import { createMemoryFiles, expectValidWgsl, getDiagnosticSnippets } from "../support/compile.ts";

const files = createMemoryFiles({ "lib.wgsl": "fn wave(x: f32) -> f32 { return sin(x); }" });

const createProgramSource = (name: string, value: string) => `import { wave } from "./lib.wgsl";
override ${name} = 0.8;
@fragment fn shade(in: SceneVarying) -> @location(0) vec4f { return vec4f(${value} * ${name}); }`;

test.each([
  ["max", "aa_step(0.5, in.uv.x)"],
  ["sin", "wave(in.uv.x)"],
  ["vec2i", "f32(vec2<i32>(in.uv).x)"],
])("`override %s` is an error if the output for `%s` uses that name", (name, value) => {
  const text = createProgramSource(name, value);
  const { diagnostics } = compileProgram(text, { files });
  expect(getDiagnosticSnippets(text, diagnostics)).toEqual([["shader-compile-error", name]]);
  expect(diagnostics[0].message).toContain(`shadows the built-in \`${name}\``);
});

test.each(["sin", "distance", "aa_step"])(
  "`override %s` may shadow an unused name",
  async (name) => {
    const { diagnostics, program } = compileProgram(createProgramSource(name, "in.uv.x"), {
      files,
    });
    expect(diagnostics).toEqual([]);
    await expectValidWgsl(assembleProgram(program));
  },
);
