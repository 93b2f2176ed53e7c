import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { createColorShader, TINTED_SHADER } from "../../support/shaders.ts";
import { createRange, startEditor } from "./client.ts";

const SHADER = "my shaders/é.shader.wgsl";
const MATERIAL = "materials/a.material.json";
const material = `{\n"shader": "../${SHADER}",\n"params": { "tint": "#ff0000" }\n}`;
const IMPORTER = createColorShader("vec3f(wave())", 'import { wave } from "./waves.wgsl";');
const WAVES = "fn wave() -> f32 { return 1; }";

test("an error is published with its UTF-16 range and hint, and is cleared when fixed", async () => {
  const editor = await startEditor({ [SHADER]: TINTED_SHADER }, { flags: ["--stdio"] });
  const text = TINTED_SHADER.replace("params.tint", "/* 🔥 */ params.tnt").replaceAll("\n", "\r\n");
  await editor.openDocument(SHADER, text);
  await editor.expectDiagnostics(SHADER).toEqual([
    {
      range: createRange(4, 32, 35),
      severity: 1,
      source: "shaderkiln",
      code: "shader-compile-error",
      message: "`params` has no `tnt`\nhint: did you mean `tint`?",
    },
  ]);
  expect(await editor.sendRequest("completion", SHADER, 4, 33)).toMatchObject([
    {
      label: "tint",
      detail: "color",
      textEdit: { range: createRange(4, 32, 35), newText: "tint" },
    },
  ]);

  await editor.editDocument(SHADER, "tint", createRange(4, 32, 35));
  await editor.expectCodes(SHADER).toEqual([]);
  expect(await editor.sendRequest("hover", SHADER, 4, 33)).toEqual({
    contents: { kind: "markdown", value: "```wgsl\nparam tint: color = (1, 0, 0)\n```" },
    range: createRange(4, 32, 36),
  });

  const { code, stdout } = await editor.stopServer();
  expect(code).toBe(0);
  for (const message of stdout.split(/(?=Content-Length)/)) {
    const [, length, body] = /^Content-Length: (\d+)\r\n\r\n(.*)$/s.exec(message);
    expect(body).toHaveLength(Number(length));
  }
});

test("a material is checked against its shader's buffer, and against the disk after it closes", async () => {
  const editor = await startEditor({ [SHADER]: TINTED_SHADER, [MATERIAL]: material });
  await editor.openDocument(MATERIAL);
  await editor.expectCodes(MATERIAL).toEqual([]);
  expect(await editor.sendRequest("definition", MATERIAL, 2, 15)).toEqual({
    uri: pathToFileURL(editor.directory.path(SHADER)).href,
    range: createRange(1, 10, 14),
  });

  await editor.openDocument(SHADER, TINTED_SHADER.replaceAll("tint", "glaze"));
  await editor.expectCodes(MATERIAL).toEqual(["material-shader-param-unknown"]);
  expect(await editor.sendRequest("completion", MATERIAL, 2, 15)).toMatchObject([
    { label: '"glaze"' },
  ]);
  await editor.closeDocument(SHADER);
  await editor.expectCodes(MATERIAL).toEqual([]);
});

test("an error in an imported file is published there once, while an importer is open", async () => {
  const broken = WAVES.replace("1", "nope");
  const editor = await startEditor({
    "a.shader.wgsl": IMPORTER,
    "b.shader.wgsl": IMPORTER,
    "waves.wgsl": broken,
  });
  await editor.openDocument("a.shader.wgsl");
  await editor.openDocument("b.shader.wgsl");
  await editor.expectCodes("b.shader.wgsl").toEqual([]);
  await editor.expectDiagnostics("waves.wgsl").toMatchObject([{ range: createRange(0, 26, 30) }]);
  expect(await editor.sendRequest("definition", "a.shader.wgsl", 4, 23)).toEqual({
    uri: editor.getUri("waves.wgsl"),
    range: createRange(0, 3, 7),
  });
  await editor.closeDocument("a.shader.wgsl");
  await editor.closeDocument("b.shader.wgsl");
  await editor.expectCodes("waves.wgsl").toEqual([]);
});

test("a shader resolves an import that has never been saved", async () => {
  const editor = await startEditor({ "a.shader.wgsl": IMPORTER });
  await editor.openDocument("a.shader.wgsl");
  await editor
    .expectDiagnostics("a.shader.wgsl")
    .toMatchObject([{ message: expect.stringContaining("does not exist") }]);
  await editor.openDocument("waves.wgsl", WAVES);
  await editor.expectCodes("a.shader.wgsl").toEqual([]);
  await editor.editDocument("waves.wgsl", WAVES.replace("wave", "swell"));
  await editor.expectCodes("a.shader.wgsl").toHaveLength(1);
});

test("the project config applies, and is reloaded when it changes on disk", async () => {
  const expensiveShader = createColorShader(`vec3f(${"sin(in.time) + ".repeat(40)}0)`);
  const editor = await startEditor({ "src/a.shader.wgsl": expensiveShader, "package.json": {} });
  await editor.expectRegistered().toEqual(["workspace/didChangeWatchedFiles"]);
  await editor.openDocument("src/a.shader.wgsl");
  await editor
    .expectDiagnostics("src/a.shader.wgsl")
    .toMatchObject([{ code: "shader-cost-high", severity: 2 }]);

  editor.directory.write({ "shaderkiln.config.json": { targets: ["desktop"], rwa: true } });
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", {
    changes: [{ uri: editor.getUri("shaderkiln.config.json"), type: 1 }],
  });
  await editor.expectCodes("src/a.shader.wgsl").toEqual([]);
  await editor.expectCodes("shaderkiln.config.json").toEqual(["build.config-invalid"]);
});

test("a file opened through a symlink gets diagnostics under the URI that opened it", async () => {
  const editor = await startEditor({ "real/a.shader.wgsl": createColorShader("nope") });
  editor.directory.link("linked", "real");
  await editor.openDocument("linked/a.shader.wgsl");
  await editor.expectCodes("linked/a.shader.wgsl").toEqual(["shader-compile-error"]);
});

test("an error stays published when its file is opened under a differently encoded URI", async () => {
  const editor = await startEditor({ [SHADER]: createColorShader("nope"), [MATERIAL]: material });
  await editor.openDocument(MATERIAL);
  await editor.expectCodes(SHADER).toEqual(["shader-compile-error"]);
  await editor.openDocument(SHADER, createColorShader("nope + never"));
  await editor.expectCodes(SHADER).toHaveLength(2);
  await editor.closeDocument(SHADER);
  await editor.expectCodes(SHADER).toHaveLength(1);
});

test("a scene is checked with its dependencies, and its paths resolve to definitions", async () => {
  const editor = await startEditor({ [SHADER]: TINTED_SHADER, [MATERIAL]: material });
  await editor.openDocument("a.scene.json", `{ "materials": ["${MATERIAL}"], "camra": [0, 0, 0] }`);
  await editor.expectCodes("a.scene.json").toEqual(["build.scene-invalid"]);
  expect(await editor.sendRequest("definition", "a.scene.json", 0, 20)).toMatchObject({
    uri: editor.getUri(MATERIAL),
  });
  await editor.openDocument(SHADER, TINTED_SHADER.replaceAll("tint", "glaze"));
  await editor.expectCodes(MATERIAL).toEqual(["material-shader-param-unknown"]);
});

const FRAGMENT = "@fragment fn main() -> @location(0) vec4f { return vec4f(wave()); }";
const createScript = (code: string) =>
  `import { wgsl } from "shaderkiln/scene";\r\nconst é = wgsl\`${code}\`;`;

test("a script's templates are checked as programs, and its other code is ignored", async () => {
  const editor = await startEditor({ "waves.wgsl": WAVES });
  await editor.openDocument(
    "a.ts",
    createScript(`import { wave } from "./waves.wgsl";\n${FRAGMENT.replace("4f(", "4f(x, ")}`),
  );
  await editor.expectDiagnostics("a.ts").toMatchObject([{ range: createRange(2, 57, 58) }]);
  expect(await editor.sendRequest("definition", "a.ts", 2, 61)).toEqual({
    uri: editor.getUri("waves.wgsl"),
    range: createRange(0, 3, 7),
  });
  expect(await editor.sendRequest("completion", "a.ts", 2, 58)).toContainEqual(
    expect.objectContaining({ textEdit: { range: createRange(2, 57, 58), newText: "wave" } }),
  );
  expect(await editor.sendRequest("completion", "a.ts", 1, 12)).toEqual([]);
  await editor.editDocument("a.ts", createScript("\nconst a = 1; const b = a;"));
  expect(await editor.sendRequest("definition", "a.ts", 2, 23)).toEqual({
    uri: editor.getUri("a.ts"),
    range: createRange(2, 6, 7),
  });
  expect(await editor.sendRequest("hover", "a.ts", 2, 23)).toMatchObject({
    range: createRange(2, 23, 24),
  });
  await editor.editDocument("a.ts", "export {};");
  await editor.expectCodes("a.ts").toEqual([]);
});

test.each([
  ["a.program.wgsl", (code: string) => code],
  ["a.shader.wgsl", (code: string) => `//! kind: raw\n${code}`],
  ["a.ts", createScript],
])(
  "a file that only %s imports is unsandboxed, until a shader also imports it",
  async (name, wrapCode) => {
    const editor = await startEditor({
      [name]: wrapCode(`import { wave } from "./between.wgsl";\n${FRAGMENT}`),
      "between.wgsl":
        'import { wave as inner } from "./waves.wgsl"; fn wave() -> f32 { return inner(); }',
      "waves.wgsl": "fn wave() -> f32 { loop { return 1; } }",
    });
    await editor.openDocument("waves.wgsl");
    await editor.expectCodes("waves.wgsl").toEqual([]);
    editor.directory.write({ "b.shader.wgsl": IMPORTER });
    await editor.connection.sendNotification("workspace/didChangeWatchedFiles", {
      changes: [{ uri: editor.getUri("b.shader.wgsl"), type: 1 }],
    });
    await editor.expectCodes("waves.wgsl").toEqual(["shader-loop-unbounded"]);
  },
);

test("a client without Markdown support gets plain text", async () => {
  const editor = await startEditor(
    {},
    { textDocument: { hover: { contentFormat: ["plaintext"] } } },
  );
  await editor.openDocument("waves.wgsl", WAVES);
  expect((await editor.sendRequest("hover", "waves.wgsl", 0, 4)).contents).toEqual({
    kind: "plaintext",
    value: expect.stringMatching(/^fn wave\(\) -> f32/),
  });
});

test("unsupported documents get empty results", async () => {
  const editor = await startEditor({ "package.json": {} });
  await editor.openDocument("package.json");
  expect(await editor.sendRequest("completion", "package.json", 0, 1)).toEqual([]);
  expect(await editor.sendRequest("hover", "closed.shader.wgsl", 0, 0)).toBeNull();
  const untitled = { textDocument: { uri: "untitled:1" }, position: { line: 0, character: 0 } };
  expect(await editor.connection.sendRequest("textDocument/definition", untitled)).toBeNull();
});

test("a request after shutdown is rejected as invalid", async () => {
  const editor = await startEditor({});
  await editor.connection.sendRequest("shutdown");
  await expect(editor.sendRequest("hover", "a.wgsl", 0, 0)).rejects.toMatchObject({ code: -32600 });
});
