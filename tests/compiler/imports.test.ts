import { expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import {
  compileAndValidate,
  compileValidShader,
  createMemoryFiles,
  expectErrors,
  parseMarkedSource,
} from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const LIBRARY = {
  "lib/wave.wgsl": `import { RATE } from "./rate.wgsl";
    struct Wave { height: f32 }
    fn helper(x: f32) -> f32 { return noise1(x) * RATE; }
    fn wave(x: f32) -> Wave { return Wave(helper(x)); }`,
  "lib/rate.wgsl": "const RATE = 7.0;\nfn light() -> f32 { return 1; }",
};
const createOptions = (texts) => ({ file: "a.shader.wgsl", files: createMemoryFiles(texts) });

test("functions, constants and structs are imported by name, and private names do not collide", async () => {
  const preamble = `import { wave, Wave as Swell } from "./lib/wave.wgsl";
    import { RATE, light as glow } from "./lib/rate.wgsl";
    fn helper() -> f32 { return RATE * glow(); }`;
  await compileAndValidate(
    createSurfaceShader("let w: Swell = wave(in.time); s.ao = w.height + helper();", preamble),
    createOptions(LIBRARY),
  );
});

test("imported code has the same hash as inlined code, and tracks edits to transitive imports", () => {
  const body = "s.ao = wave(in.time).height;";
  const source = createSurfaceShader(body, 'import { wave } from "./lib/wave.wgsl";');
  const inlined = createSurfaceShader(
    body,
    LIBRARY["lib/wave.wgsl"].replace(/import.*/, "const RATE = 7.0;"),
  );
  expect(compileValidShader(source, createOptions(LIBRARY)).hash).toBe(
    compileValidShader(inlined).hash,
  );
  const edited = { ...LIBRARY, "lib/rate.wgsl": "const RATE = 8.0;" };
  expect(compileValidShader(source, createOptions(edited)).hash).toBe(
    compileValidShader(inlined.replace("7.0", "8.0")).hash,
  );
});

test.each([
  ['import { «helpr» } from "./lib/wave.wgsl"; fn f() { _ = helpr(1); }', "did you mean `helper`?"],
  ['import { «RATE» } from "./lib/wave.wgsl";', "does not declare"],
  [
    'import { f, T } from «"./gone.wgsl"»; fn g(x: T) -> f32 { return f(x) + f; }',
    "there is no gone.wgsl",
  ],
  ['import { f } from «"/lib/wave.wgsl"»;', "not a relative path"],
  ['import { «wave» } from "./lib/wave.wgsl"; fn wave() {}', "wave as wave2"],
  ['import { f } from «"./b.shader.wgsl"»;', "whole shader"],
])("reports an error at the import statement: %s", (preamble, expectedText) => {
  const options = createOptions({ ...LIBRARY, "b.shader.wgsl": "" });
  expectErrors(createSurfaceShader("", preamble), "shader-compile-error", expectedText, (text) =>
    compileShader(text, options),
  );
});

test.each([
  ["fn f() -> f32 { return «nope»; }", "shader-compile-error", "`nope`"],
  ["fn f() -> f32 { return «params».gain; }", "shader-compile-error", "pass the value in"],
  [
    "//! Helpers.\n//!« instance k: f32 = 1»\nfn f() -> f32 { return 1; }",
    "shader-header-invalid",
    "cannot have `instance`",
  ],
  ["fn f() -> f32 { «discard»; return 1; }", "shader-forbidden", "`discard`"],
  ["fn f() -> f32 { «while» true {} return 1; }", "shader-loop-unbounded", "`while`"],
  [
    'import { g } from «"./lib.wgsl"»; fn f() -> f32 { return 1; }',
    "shader-compile-error",
    "lib.wgsl -> lib.wgsl",
  ],
])(
  "reports an error in the imported file on every compilation: %s",
  (marked, code, expectedText) => {
    const { text, ranges } = parseMarkedSource(marked);
    const source = createSurfaceShader(
      "s.ao = f();",
      '//! param gain: f32 = 1\nimport { f } from "./lib.wgsl";',
    );
    for (let run = 0; run < 2; run++) {
      const { diagnostics } = compileShader(source, createOptions({ "lib.wgsl": text }));
      expect(diagnostics).toMatchObject([{ file: "lib.wgsl", code, ...ranges[0] }]);
      expect(diagnostics[0].message + diagnostics[0].hint).toContain(expectedText);
    }
  },
);

test("a circular import error lists the files in the cycle", () => {
  const files = {
    "x.wgsl": 'import { y } from "./y.wgsl"; fn x() {}',
    "y.wgsl": 'import { x } from "./x.wgsl"; fn y() {}',
  };
  const { diagnostics } = compileShader(
    createSurfaceShader("", 'import { x } from "./x.wgsl";'),
    createOptions(files),
  );
  expect(diagnostics).toMatchObject([
    { file: "y.wgsl", message: expect.stringContaining("x.wgsl -> y.wgsl -> x.wgsl") },
  ]);
});

test("loop nesting and uniformity are checked across files", () => {
  const options = createOptions({
    "lib.wgsl":
      "fn many() { for (var i = 0; i < 32; i++) {} }\nfn edge(x: f32) -> f32 { return fwidth(x); }",
  });
  const compileBody = (body) =>
    compileShader(createSurfaceShader(body, 'import { many, edge } from "./lib.wgsl";'), options)
      .diagnostics;
  expect(compileBody("for (var i = 0; i < 9; i++) { many(); }")).toMatchObject([
    { code: "shader-loop-unbounded" },
  ]);
  expect(compileBody("if in.frontFacing { s.ao = edge(in.uv.x); }")).toMatchObject([
    { code: "shader-compile-error" },
  ]);
});

test("an import chain of more than 64 files is rejected", () => {
  const createImportChain = (length) =>
    Object.fromEntries(
      Array.from({ length }, (_, i) => [
        `${i}.wgsl`,
        `${i + 1 < length ? `import { f${i + 1} } from "./${i + 1}.wgsl";` : ""} fn f${i}() {}`,
      ]),
    );
  const source = createSurfaceShader("", 'import { f0 } from "./0.wgsl";');
  compileValidShader(source, createOptions(createImportChain(64)));
  expect(compileShader(source, createOptions(createImportChain(65))).diagnostics).toMatchObject([
    { message: expect.stringContaining("at most 64") },
  ]);
});
