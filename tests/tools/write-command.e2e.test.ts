import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { createTestDirectory, type TestDirectory } from "../support/directory.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { CLI_PATH, SPAWN_TIMEOUT_OPTIONS } from "./cli/run.ts";

const SOURCE = createUnlitShader(
  "param a: f32 = 0; param b: f32 = 0",
  "vec3f(params.a, params.b, 0)",
);

function runWriteCommand(directory: TestDirectory, ...args: string[]) {
  const options = {
    cwd: directory.root,
    input: SOURCE,
    encoding: "utf8",
    ...SPAWN_TIMEOUT_OPTIONS,
  } as const;
  return spawnSync(process.execPath, [CLI_PATH, "write", ...args], options);
}

test("`--dry-run` can precede the path", () => {
  const directory = createTestDirectory();
  expect(runWriteCommand(directory, "--dry-run", "a.shader.wgsl")).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(directory.snapshot()).toEqual({});
});

test("a new material has one key per line", () => {
  const directory = createTestDirectory();
  runWriteCommand(
    directory,
    "a.shader.wgsl",
    "--material",
    "a.material.json",
    "--params",
    '{ "b": 2 }',
  );
  const material = { shader: "./a.shader.wgsl", params: { b: 2 } };
  expect(directory.read("a.material.json")).toBe(`${JSON.stringify(material, undefined, 2)}\n`);
});

test.each([
  { indent: "\t", lineBreak: "\r\n", comma: ",", comment: "// Of a, mostly." },
  { indent: "    ", lineBreak: "\n", comma: "", comment: "/* Of a. */" },
])("adding a param preserves a trailing comment and the file's indentation (%#)", (style) => {
  const { indent, lineBreak, comma, comment } = style;
  const formatMaterial = (...params: string[]) =>
    [
      "{",
      `${indent}"shader": "./a.shader.wgsl",`,
      `${indent}"params": {`,
      ...params.map((param) => indent + indent + param),
      `${indent}}`,
      "}",
    ].join(lineBreak);
  const directory = createTestDirectory({
    "a.material.json": formatMaterial(`"a": 1${comma} ${comment}`),
  });
  runWriteCommand(
    directory,
    "a.shader.wgsl",
    "--material",
    "a.material.json",
    "--params",
    '{ "b": 2 }',
  );
  expect(directory.read("a.material.json")).toBe(
    formatMaterial(`"a": 1, ${comment}`, `"b": 2${comma}`),
  );
});
