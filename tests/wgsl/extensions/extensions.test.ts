import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkWgsl, compileProgram, compileShader } from "../../../compiler/index.ts";
import { EXTENSIONS, formatDirective } from "../../../compiler/wgsl/extensions.ts";
import { printModule } from "../../../compiler/wgsl/print/print.ts";
import { queryAtCursor } from "../../services/cursor.ts";
import { dawn, getExtendedDevice, getNagaError, getTintError } from "../../support/oracles.ts";
import { parseAndCheck, readFixtures, WITH_EXTENSIONS } from "../../support/wgsl.ts";

const device = await getExtendedDevice();

const COMPUTE_SHADER = `@compute @workgroup_size(64) fn main(
  @builtin(local_invocation_index) index: u32, @builtin(subgroup_invocation_id) lane: u32,
  @builtin(subgroup_size) size: u32, @builtin(subgroup_id) subgroup: u32,
  @builtin(num_subgroups) count: u32)`;

const checkExtended = (text: string) => checkWgsl(text, { extensions: true });

function readRules(): [line: string, text: string][] {
  const lines = readFileSync(new URL("rules.txt", import.meta.url), "utf8").split("\n");
  let directives = "";
  return lines.flatMap((line) => {
    if (line.startsWith("@ ")) directives = line.slice(2);
    if (!/^(ok|no) /.test(line)) return [];
    const code = line.slice(2).replace(/(?<=^|\}) > (.*)/, ` ${COMPUTE_SHADER} { $1 }`);
    return [[line, directives + code]];
  });
}

test.each(readRules())("%s", async (line, text) => {
  const isValid = line.startsWith("ok");
  expect(checkExtended(text).length === 0).toBe(isValid);
  expect((await getTintError(text, device)) === undefined).toBe(isValid);
});

test("the table has every language extension of Tint", () => {
  const names = [...EXTENSIONS].filter(([, { directive }]) => directive === "requires");
  expect(names.map(([name]) => name).sort()).toEqual([...dawn.wgslLanguageFeatures].sort());
});

test.each([...readFixtures("wgsl-extensions")])("%s round-trips", async (_, text) => {
  expect(checkExtended(text)).toEqual([]);
  const printed = printModule(parseAndCheck(text, WITH_EXTENSIONS));
  expect(await getTintError(printed, device)).toBeUndefined();
  const [requires] = /^requires .*/m.exec(text);
  expect(printModule(parseAndCheck(requires + printed, WITH_EXTENSIONS))).toBe(printed);
});

test("naga accepts the printed outputs of a render pipeline", () => {
  const text = `enable dual_source_blending;
    struct Blend { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) coverage: vec4f }
    @fragment fn shade() -> Blend { return Blend(vec4(1), vec4(0.5)); }`;
  expect(getNagaError(printModule(parseAndCheck(text, WITH_EXTENSIONS)))).toBeUndefined();
});

describe.each([
  ["subgroups", "fn f() { _ = subgroupAdd(1); }"],
  ["subgroups", "@fragment fn f(@builtin(subgroup_size) size: u32) {}"],
  ["subgroup_id", "enable subgroups; struct S { @builtin(subgroup_id) id: u32 }"],
  ["subgroup_size_control", "@compute @workgroup_size(8) @subgroup_size(8) fn f() {}"],
  [
    "subgroup_uniformity",
    "enable subgroups; fn f() { if subgroupAny(true) { _ = subgroupAdd(1); } }",
  ],
  ["clip_distances", "struct S { @builtin(clip_distances) a: array<f32, 1> }"],
  ["primitive_index", "@fragment fn f(@builtin(primitive_index) index: u32) {}"],
  [
    "dual_source_blending",
    "struct S { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }",
  ],
  ["atomic_vec2u_min_max", "alias A = atomic<vec2u>;"],
  ["buffer_view", "var<workgroup> a: buffer<8>;"],
  ["fragment_depth", "@fragment fn f() -> @builtin(frag_depth, less) f32 { return 0; }"],
  ["immediate_address_space", "var<immediate> a: u32;"],
  ["linear_indexing", "struct S { @builtin(workgroup_index) index: u32 }"],
  ["swizzle_assignment", "fn f() { var v = vec3f(); v.xy = vec2f(); }"],
  ["texture_and_sampler_let", "fn f(a: sampler) { let b = a; }"],
  ["uniform_buffer_standard_layout", "@group(0) @binding(0) var<uniform> a: array<f32, 4>;"],
])("%s: %s", (name, text) => {
  const directive = formatDirective(name);

  test("is an error whose hint has the directive that fixes it", () => {
    const hints = new Set(checkExtended(text).map(({ hint }) => hint));
    expect([...hints]).toEqual([expect.stringContaining(`\`${directive}\``)]);
    expect(checkExtended(directive + text)).toEqual([]);
  });

  test("is refused at the directive in other files", () => {
    const shader = "fn surface(in: SurfaceInput) -> SurfaceOutput { return surface_default(); }";
    const program = "@fragment fn shade() -> @location(0) vec4f { return vec4f(); }";
    for (const diagnostics of [
      checkWgsl(directive),
      compileProgram(`${directive}\n${program}`).diagnostics,
      compileShader(`${directive}\n${shader}`).diagnostics,
    ])
      expect(diagnostics[0]).toMatchObject({ severity: "error", line: 1 });
  });
});

test.each([
  ["enable subgroup;", "WGSL has no extension `subgroup`", "did you mean `subgroups`?"],
  ["requires subgroups;", "`requires` does not apply to `subgroups`", "write `enable subgroups;`"],
  ["fn f() { _ = immediate; }", expect.stringContaining("not defined"), expect.any(String)],
])("%s has one error", (text, message, hint) => {
  expect(checkExtended(text)).toMatchObject([{ message, hint }]);
});

test("a diagnostic filter turns a subgroup error into a warning", () => {
  const text = `enable subgroups; requires subgroup_id; diagnostic(warning, subgroup_uniformity);
    ${COMPUTE_SHADER} { if lane == 0 { _ = subgroupAdd(1); } }`;
  expect(checkExtended(text)).toMatchObject([
    { severity: "warning", message: expect.stringContaining("depends on `lane == 0` (line 5)") },
  ]);
});

test.each([
  ["a.module.wgsl", "enable subgroups;", true],
  ["a.module.wgsl", "enable subgroup_size_control;", true],
  ["a.module.wgsl", "requires buffer_view;", false],
  ["a.program.wgsl", "enable subgroups;", false],
  ["a.shader.wgsl", "", false],
])("completion in %s with `%s` has subgroup builtins: %s", (file, directive, isOffered) => {
  const cursor = queryAtCursor(`${directive} fn f() { let sum = ‸ }`, file);
  expect(cursor.getLabels()).toContain("sqrt");
  expect(JSON.stringify(cursor.getItem("subgroupAdd") ?? "").includes("The sum of")).toBe(
    isOffered,
  );
  expect(cursor.getLabels().includes("quadSwapX")).toBe(isOffered);
});
