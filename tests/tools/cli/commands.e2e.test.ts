import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, watch } from "node:fs";
import { describe, expect, test } from "vitest";
import { CODES } from "../../../compiler/diagnostics/codes.ts";
import { createTestDirectory } from "../../support/directory.ts";
import { createColorShader, createLevelFiles, TINTED_SHADER } from "../../support/shaders.ts";
import { CLI_PATH, runCli, runNode, SPAWN_TIMEOUT_OPTIONS } from "./run.ts";

const VALID_FILES = {
  "package.json": {},
  "shaders/a.shader.wgsl": TINTED_SHADER,
  "materials/a.material.json": { shader: "../shaders/a.shader.wgsl" },
  "materials/b.material.json": { shader: "../shaders/a.shader.wgsl" },
  "cave.scene.json": { materials: ["materials/a.material.json"] },
};
const MISSPELLED_FILES = {
  ...VALID_FILES,
  "shaders/a.shader.wgsl": TINTED_SHADER.replace("params.tint", "params.tnt"),
};

/** Exceeds the `web` hard cap, but not the `desktop` hard cap. */
const EXPENSIVE_SHADER = createColorShader(
  "vec3f(churn(in.time))",
  `fn churn(time: f32) -> f32 {
    var x = time;
    for (var i = 0; i < 32; i++) { x = sin(cos(sin(cos(sin(cos(x)))))); }
    return x;
  }`,
);

const getDiagnosticCodes = ({ stdout }: { stdout: string }) =>
  JSON.parse(stdout).diagnostics.map(({ code }) => code);

describe("check", () => {
  test("passes a valid project, and writes nothing", () => {
    const directory = createTestDirectory(VALID_FILES);
    const before = directory.snapshot();
    expect(runCli(directory.root, "check")).toEqual({
      status: 0,
      stdout: "Checked 4 files: 0 errors, 0 warnings.\n",
      stderr: "",
    });
    expect(directory.snapshot()).toEqual(before);
  });

  test("prints each error once, with its code frame", () => {
    const { status, stderr } = runCli(
      createTestDirectory(MISSPELLED_FILES).root,
      "check",
      ".",
      "shaders",
    );
    expect(status).toBe(1);
    expect(stderr).toMatchInlineSnapshot(`
      "error[shader-compile-error]: \`params\` has no \`tnt\`
        shaders/a.shader.wgsl:5:24
        5 |   s.baseColor = params.tnt;
          |                        ^^^
        hint: did you mean \`tint\`?

      "
    `);
  });

  test("prints JSON, with paths relative to the working directory", () => {
    const directory = createTestDirectory(MISSPELLED_FILES);
    const { status, stdout } = runCli(directory.root, "check", "--json", "cave.scene.json");
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      ok: false,
      diagnostics: [
        {
          file: "shaders/a.shader.wgsl",
          code: "shader-compile-error",
          severity: "error",
          line: 5,
          col: 24,
          endLine: 5,
          endCol: 27,
          message: expect.stringContaining("`tnt`"),
          hint: "did you mean `tint`?",
          next: CODES["shader-compile-error"].next,
        },
      ],
    });
  });

  test("uses each package's config, overridden by the flags", () => {
    const { root } = createTestDirectory({
      "package.json": { workspaces: ["*"] },
      "pc/shaderkiln.config.json": { targets: ["desktop"] },
      "pc/a.shader.wgsl": EXPENSIVE_SHADER,
      "site/a.shader.wgsl": EXPENSIVE_SHADER,
    });
    const [high, over] = ["shader-cost-high", "shader-cost-over-cap"];
    expect(getDiagnosticCodes(runCli(root, "check", "--json"))).toEqual([high, over]);
    expect(getDiagnosticCodes(runCli(root, "check", "--json", "--target", "desktop"))).toEqual([
      high,
      high,
    ]);
    expect(runCli(root, "check", "pc").status).toBe(0);
    expect(runCli(root, "check", "pc", "--target=desktop", "--target=web").status).toBe(1);
  });

  test("`--rate` counts the shaders that compile, and each code once per file", () => {
    const directory = createTestDirectory({
      "package.json": {},
      "a.shader.wgsl": TINTED_SHADER,
      "b.shader.wgsl": createColorShader("x + y"),
      "c.shader.wgsl": `//! nope\n${TINTED_SHADER}`,
    });
    const { status, stdout } = runCli(directory.root, "check", "--rate");
    const codes = { "shader-compile-error": 1, "shader-header-invalid": 1 };
    expect([status, JSON.parse(stdout)]).toEqual([
      1,
      { ok: false, shaders: 3, passed: 1, rate: 1 / 3, target: 0.8, codes },
    ]);
  });

  test("passes `--raw` to the compiler", () => {
    const header = "//! kind: raw\n//! renderers: standard\n//! targets: web\n";
    const { root } = createTestDirectory({ "a.shader.wgsl": header });
    expect(getDiagnosticCodes(runCli(root, "check", "--json"))).toEqual(["shader-raw-disabled"]);
    expect(getDiagnosticCodes(runCli(root, "check", "--json", "--raw"))).not.toContain(
      "shader-raw-disabled",
    );
  });
});

test.each([
  [["chek"], "did you mean `check`?"],
  [["check", "--jsn"], "Unknown option `--jsn`"],
  [["check", "nowhere"], "cannot open `nowhere`: no such file"],
  [["check", "package.json"], "is not a WGSL, material or scene file"],
  [["check", "--target", "tv"], "`tv` is not a target"],
  [["check", "--target"], "value is missing"],
  [["types", "package.json"], "is not a directory"],
  [["export"], "needs one `--out <dir>`"],
  [["export", "--out", ""], "--out <dir>"],
  [["explain", "shader-forbiden"], "did you mean `shader-forbidden`?"],
])("%j is a usage error", (args, message) => {
  const { status, stdout, stderr } = runCli(createTestDirectory(VALID_FILES).root, ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("help lists the commands, and is a usage error unless requested with `--help`", () => {
  const { root } = createTestDirectory();
  expect(runCli(root, "--help")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("export"),
  });
  expect(runCli(root)).toMatchObject({ status: 2, stdout: expect.stringContaining("export") });
});

test("explain documents build and runtime codes", () => {
  const { root } = createTestDirectory();
  expect(runCli(root, "explain", "error[shader-forbidden]:").stdout).toContain(
    CODES["shader-forbidden"].explanation,
  );
  expect(runCli(root, "explain", "render.shader.fallback").stdout).toContain("A fallback is");
  expect(runCli(root, "explain").stdout.split("\n")).toEqual(
    expect.arrayContaining(Object.keys(CODES)),
  );
});

test("types prints file counts, and fails on an error", () => {
  const directory = createTestDirectory({ ...VALID_FILES, "cave.scene.d.json.ts": "// mine" });
  expect(runCli(directory.root, "types")).toEqual({
    status: 0,
    stdout: "Type files: 3 written, 0 unchanged, 0 removed.\n",
    stderr: "Kept cave.scene.d.json.ts, which shaderkiln did not write.\n",
  });
  directory.remove("materials/b.material.json");
  expect(runCli(directory.root, "types", "materials").stdout).toContain("1 unchanged, 1 removed");
  directory.write(MISSPELLED_FILES);
  expect(runCli(directory.root, "types").status).toBe(1);
});

describe("export", () => {
  test("shows progress and a summary", () => {
    const directory = createTestDirectory(VALID_FILES);
    const { status, stdout } = runCli(directory.root, "export", "--out", "1.10");
    const bytes = Object.entries(directory.snapshot("1.10/shader-pack"))
      .map(([name, content]) => (name === "files.txt" ? "" : content))
      .join("").length;
    expect(status).toBe(0);
    expect(stdout.replace(/\d+ units/, "N units").split("\n")).toEqual([
      "Built 4 of 4 files",
      `Exported to 1.10/shader-pack: 1 family, 2 materials, 0 textures, 2 pipelines, ${bytes} bytes.`,
      "Scenes:",
      "  prewarm/cave.json: 2 pipelines, about 7 ms to prewarm",
      "Most expensive shaders, per pixel:",
      expect.stringMatching(/^ {2}shaders\/a.shader.wgsl: .* 0 fetches$/),
      "",
    ]);
  });

  test("reports every error in one run", () => {
    const { root } = createTestDirectory({
      ...MISSPELLED_FILES,
      "shaderkiln.config.json": { raw: 1 },
      "c.material.json": { shader: "gone.shader.wgsl" },
      "d.scene.json": "{",
    });
    const { status, stderr } = runCli(root, "export", "--out", "public");
    expect(status).toBe(1);
    expect(stderr.match(/(?<=^error\[).*(?=\]:)/gm).sort()).toEqual([
      "build.config-invalid",
      "build.scene-invalid",
      "material-shader-missing",
      "shader-compile-error",
    ]);
  });

  test("prints the cause of a write error, without a stack", () => {
    const { status, stderr } = runCli(
      createTestDirectory(VALID_FILES).root,
      "export",
      "--out",
      "package.json",
    );
    expect(status).toBe(1);
    expect(stderr).toBe(
      "error: cannot write the pack to package.json/shader-pack: not a directory\n",
    );
  });

  test("preserves the previous pack when killed, and the next export cleans up", async () => {
    const directory = createTestDirectory(createLevelFiles(3));
    runCli(directory.root, "export", "--out", "out");
    const before = directory.snapshot("out");
    directory.write(createLevelFiles(100));
    const child = spawn(process.execPath, [CLI_PATH, "export", "--out", "out"], {
      cwd: directory.root,
      ...SPAWN_TIMEOUT_OPTIONS,
    });
    const watcher = watch(directory.path("out/shader-pack"), () => child.kill("SIGKILL"));
    await once(child, "exit");
    watcher.close();

    const after = directory.snapshot("out");
    for (const manifest of ["index.json", "prewarm/level.json"]) {
      for (const part of JSON.parse(after[`shader-pack/${manifest}`]).parts) {
        expect(() => JSON.parse(after[`shader-pack/${part}`])).not.toThrow();
      }
    }
    for (const name of Object.keys(createLevelFiles(100))) directory.remove(name);
    directory.write(createLevelFiles(3));
    runCli(directory.root, "export", "--out", "out");
    expect(directory.snapshot("out")).toEqual(before);
  });

  test("can run concurrently with one cache and one output directory", async () => {
    const directory = createTestDirectory(createLevelFiles(30));
    const exits = ["a", "a", "b"].map((out) =>
      once(
        spawn(process.execPath, [CLI_PATH, "export", "--out", out], {
          cwd: directory.root,
          ...SPAWN_TIMEOUT_OPTIONS,
        }),
        "exit",
      ),
    );
    expect((await Promise.all(exits)).map(([status]) => status)).toEqual([0, 0, 0]);
    runCli(directory.root, "export", "--out", "c");
    expect(directory.snapshot("a")).toEqual(directory.snapshot("c"));
    expect(directory.snapshot("b")).toEqual(directory.snapshot("c"));
  });
});

test("a write error on stdout exits with 1", () => {
  const directory = createTestDirectory({ ...VALID_FILES, "log.txt": "" });
  const readOnly = openSync(directory.path("log.txt"), "r");
  const { status, stderr } = spawnSync(process.execPath, [CLI_PATH, "check", "--json"], {
    cwd: directory.root,
    stdio: ["ignore", readOnly, "pipe"],
    ...SPAWN_TIMEOUT_OPTIONS,
  });
  closeSync(readOnly);
  expect(status).toBe(1);
  expect(String(stderr)).toMatch(/^error: cannot write to standard output: .*\n$/);
});

test("an export completes after its stdout pipe is closed", async () => {
  const directory = createTestDirectory(VALID_FILES);
  const child = spawn(process.execPath, [CLI_PATH, "export", "--out", "out"], {
    cwd: directory.root,
    ...SPAWN_TIMEOUT_OPTIONS,
  });
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(directory.has("out/shader-pack/index.json")).toBe(true);
});

test("a type file is written if its name is within the length limit, and is otherwise an error", () => {
  const [longestName, tooLong] = ["a".repeat(238), "b".repeat(240)];
  const directory = createTestDirectory({
    [`${longestName}.shader.wgsl`]: TINTED_SHADER,
    [`${tooLong}.shader.wgsl`]: TINTED_SHADER,
  });
  expect(runCli(directory.root, "types").stderr).toMatch(
    /^error: cannot write .*: name too long\n$/,
  );
  expect(directory.has(`${longestName}.shader.d.wgsl.ts`)).toBe(true);
});

test.each([
  ["is not UTF-8 text", Buffer.from(`// caf\u00e9\n${TINTED_SHADER}`, "latin1")],
  ["is larger than 16 MiB", Buffer.alloc(17 * 2 ** 20, " ")],
])("`write` rejects input that %s", (expectedMessage, input) => {
  const directory = createTestDirectory({ "package.json": {} });
  const { stderr } = runNode(directory.root, [CLI_PATH, "write", "a.shader.wgsl"], input);
  expect(stderr).toBe(`error: standard input ${expectedMessage}\n`);
  expect(directory.has("a.shader.wgsl")).toBe(false);
});
