import { expect, test } from "vitest";
import { compileTemplates } from "../../project/templates/compile.ts";
import { findTemplates } from "../../project/templates/find.ts";
import { createMemoryFiles } from "../support/compile.ts";
import { createTestDirectory } from "../support/directory.ts";
import { runCli } from "../tools/cli/run.ts";

const IMPORT = 'import { wgsl } from "shaderkiln/scene";\n';

const findTemplateTexts = (code: string, path = "game.ts") =>
  findTemplates(code, path).templates.map(({ textStart, end }) => code.slice(textStart, end - 1));

test.each([
  [`${IMPORT}const a = <number>b; f(wgsl\`ours\`)`, "game.ts"],
  [`${IMPORT}const a = <p>it's {wgsl\`ours\`} wgsl\`text\`</p>`, "game.tsx"],
  [`${IMPORT}@seal class A { @log b = wgsl /* tag */ \`ours\`; }`, "game.mts"],
  ['import { wgsl as w } from "shaderkiln/scene"; w`ours`; wgsl`theirs`', "game.js"],
  ['import * as scene from "shaderkiln/scene"; scene.wgsl`ours`; other.wgsl`theirs`', "game.js"],
  [`${IMPORT}{ const wgsl = other; wgsl\`theirs\`; } wgsl\`ours\``, "game.js"],
  [`${IMPORT}function f({ wgsl: renamed }) { wgsl\`ours\`; }`, "game.js"],
])("finds the shaderkiln template in %s", (code, path) => {
  expect(findTemplateTexts(code, path)).toEqual(["ours"]);
});

test.each([
  `${IMPORT}// wgsl\`a\`\n/* wgsl\`b\` */ "wgsl\`c\`"; /wgsl\`d\`/; \`wgsl\\\`e\\\`\``,
  'import { mesh } from "shaderkiln/scene"; import { wgsl } from "three/tsl"; wgsl`theirs`',
  `${IMPORT}const f = ({ a: [wgsl = 1] }) => wgsl\`theirs\``,
  `${IMPORT}function f() { wgsl\`theirs\`; if (a) { var wgsl; } }`,
  `${IMPORT}for (const wgsl of tags) wgsl\`theirs\``,
  `${IMPORT}try {} catch (wgsl) { wgsl\`theirs\` }`,
  `${IMPORT}(function wgsl() { wgsl\`theirs\` })`,
])("ignores %s", (code) => {
  expect(findTemplateTexts(code)).toEqual([]);
});

test("`check` reports a template's error at its position in the script", () => {
  const createScript = (color: string) =>
    `${IMPORT}const é = wgsl\`@fragment fn f() -> @location(0) vec4f { return ${color}; }\`;`;
  const { root } = createTestDirectory({
    "package.json": {},
    "src/good.ts": createScript("vec4f(1)"),
    "src/bad.tsx": createScript("nope"),
    "src/other.js": "export {};",
  });
  const { status, stdout } = runCli(root, "check", "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([{ file: "src/bad.tsx", line: 2, col: 64 }]);
  expect(runCli(root, "check", "src/good.ts", "src/other.js").stdout).toBe(
    "Checked 1 file: 0 errors, 0 warnings.\n",
  );
});

const getDiagnostics = (code: string) =>
  compileTemplates(code, "game.js", createMemoryFiles({})).diagnostics;
const createTemplate = (color: string) =>
  `wgsl\`@fragment fn f() -> @location(0) vec4f { return ${color}; }\`;`;

test("a template may start at an offset beyond the maximum module length", () => {
  const line = `"${"x".repeat(2 ** 20)}";`;
  expect(getDiagnostics(IMPORT + line + createTemplate("vec4f()"))).toEqual([]);
  expect(getDiagnostics(`\uFEFF${IMPORT}${line}${createTemplate("nope")}`)).toMatchObject([
    { line: 2, col: line.length + 54 },
  ]);
});

test("a hint counts lines from the top of the script", () => {
  const [diagnostic] =
    getDiagnostics(`${IMPORT}\n\nwgsl\`@fragment fn f(in: SceneVarying) -> @location(0) vec4f {
    if in.uv.x > 0 {
      return vec4f(dpdx(in.uv.y));
    }
    return vec4f();
  }\``);
  expect(diagnostic).toMatchObject({ line: 6, col: 20 });
  expect(diagnostic.message + diagnostic.hint).toContain("line 5");
});

test("the templates of one script share a limit of 100 errors", () => {
  expect(getDiagnostics(IMPORT + createTemplate("nope").repeat(150))).toHaveLength(100);
});
