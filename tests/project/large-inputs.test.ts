import { expect, test, vi } from "vitest";
import { compileProgram, complete } from "../../compiler/index.ts";
import { compileScene } from "../../compiler/scene/compile-scene.ts";
import { createMemoryFiles } from "../support/compile.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSurfaceShader } from "../support/shaders.ts";

const createList = (count: number, createItem: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => createItem(index));

test("validation of a JSON file stops at the error limit", () => {
  const resolve = vi.fn(() => ({ message: "missing", hint: "add it" }));
  const text = JSON.stringify({ materials: createList(1000, (index) => `${index}.material.json`) });
  const { diagnostics } = compileScene(text, { files: { resolve, read: () => "" } });
  expect(diagnostics).toHaveLength(100);
  expect(resolve).toHaveBeenCalledTimes(100);
});

// Each case takes minutes if every import scans all names of the imported module.
test.each([
  ["tint", 0],
  ["tent", 100],
])("20,000 imports of names like %s give %i errors", (stem, errorCount) => {
  const files = createMemoryFiles({
    "a.wgsl": createList(20_000, (index) => `const tint${index} = 1;`).join(""),
  });
  const imports = createList(20_000, (index) => `import { ${stem}${index} } from "./a.wgsl";`).join(
    "",
  );
  const text = `${imports} @fragment fn f() -> @location(0) vec4f { return vec4f(); }`;
  expect(compileProgram(text, { files }).diagnostics).toHaveLength(errorCount);
});

test("a path of a million segments is rejected by the length limit", async () => {
  const shader = `${"a/".repeat(1e6)}a.shader.wgsl`;
  const directory = createTestDirectory({ "package.json": {}, "a.material.json": { shader } });
  expect(await directory.diagnose("a.material.json")).toMatchObject([
    { message: "this path has 2000013 characters, and the limit is 1024" },
  ]);
});

test.each([
  ["./Rock_moss.shader.wgsl", "differs in letter case"],
  ["./rock_mos.shader.wgsl", "does not exist"],
])("in a large directory, %s gets a path suggestion", async (shader, message) => {
  const otherNames = createList(600, (index) => `${index % 2 ? "Ash" : "Wood"}${index}.txt`);
  const directory = createTestDirectory({
    ...Object.fromEntries(otherNames.map((name) => [name, ""])),
    "package.json": {},
    "rock_moss.shader.wgsl": createSurfaceShader(""),
    "a.material.json": { shader },
  });
  expect(await directory.diagnose("a.material.json")).toMatchObject([
    { message: expect.stringContaining(message), hint: "did you mean `./rock_moss.shader.wgsl`?" },
  ]);
});

test("an editor completes params in a shader that has thousands", () => {
  const text = `${createList(2000, (index) => `//! param a${index}: f32 = 1\n`).join("")}fn f() { params.`;
  expect(complete(text, text.length, { file: "a.shader.wgsl" }).items[0].label).toBe("a0");
});
