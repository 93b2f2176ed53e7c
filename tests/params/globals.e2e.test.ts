import { describe, expect, test } from "vitest";
import { BUNDLERS, runProcess, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { startDevServer } from "../plugin/support/dev-server.ts";
import { watchPage } from "../plugin/support/game-page.ts";
import { useProjects } from "../plugin/support/project.ts";
import { BLACK, RED } from "../support/color.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createPageOpener } from "../support/pages.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { runCli } from "../tools/cli/run.ts";
import { startEditor } from "../tools/lsp/client.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const createShaders = (secondDefault: number) => ({
  "src/a.shader.wgsl": createUnlitShader("global snow: f32 = 0", "vec3f(globals.snow)"),
  "src/b.shader.wgsl": createUnlitShader(`global snow: f32 = ${secondDefault}`, "vec3f()"),
});

const CONFLICT = "`f32 = 0` in src/a.shader.wgsl:2:12 and `f32 = 1` in src/b.shader.wgsl:2:12";

describe.each(BUNDLERS)("$name", ({ command }) => {
  test("fails for two declarations of a global that disagree", async () => {
    const project = createProject("broken");
    project.write({
      ...createShaders(1),
      "src/main.js":
        'import a from "./a.shader.wgsl"; import b from "./b.shader.wgsl"; console.log(a, b);',
    });
    const { status, output } = await runProcess(project, command);
    expect(status, output).toBe(1);
    expect(output).toContain(CONFLICT);
  });
});

test.each(["check", "export --out pack"])("%s fails for them too", (command) => {
  const directory = createTestDirectory({ ...createShaders(1), "package.json": {} });
  const { status, stdout, stderr } = runCli(directory.root, ...command.split(" "));
  expect(status).toBe(1);
  expect(stdout + stderr).toContain(CONFLICT);
});

test("the language server reports them at the open file, until the other is fixed", async () => {
  const editor = await startEditor(createShaders(1));
  await editor.openDocument("src/a.shader.wgsl");
  await editor.expectCodes("src/a.shader.wgsl").toEqual(["shader-global-conflict"]);
  await editor.openDocument("src/b.shader.wgsl", createShaders(0)["src/b.shader.wgsl"]);
  await editor.expectCodes("src/a.shader.wgsl").toEqual([]);
});

test("the dev server holds back an imported declaration until the other agrees", async () => {
  const project = createProject("live");
  project.edit("src/flat.shader.wgsl", "* GAIN", "* GAIN * globals.snow");
  project.write({
    "src/gain.wgsl": `//! global snow: f32 = 1\n${project.read("src/gain.wgsl")}`,
    "src/b.shader.wgsl": createShaders(1)["src/b.shader.wgsl"],
    "src/main.js": `import "./b.shader.wgsl";\n${project.read("src/main.js")}`,
  });
  const game = await watchPage(openPage, await startDevServer(project, VITE_VERSIONS[0].command));
  await game.expectPixel(RED);
  project.edit("src/gain.wgsl", "f32 = 1", "f32 = 0");
  await game.expectOverlayText("two different declarations");
  await game.expectPixel(RED);
  project.edit("src/b.shader.wgsl", "f32 = 1", "f32 = 0");
  await game.expectPixel(BLACK);
  expect(game.getLoadCount()).toBe(1);
});

test("the dev server compares a shader only while it is imported", async () => {
  const project = createProject("live");
  const mainScript = project.read("src/main.js");
  const scriptWithImport = `import "./b.shader.wgsl";\n${mainScript}`;
  project.edit("src/flat.shader.wgsl", "* GAIN", "* GAIN * globals.snow");
  project.write({
    "src/gain.wgsl": `//! global snow: f32 = 1\n${project.read("src/gain.wgsl")}`,
    "src/b.shader.wgsl": createShaders(1)["src/b.shader.wgsl"],
    "src/main.js": scriptWithImport,
  });
  const game = await watchPage(openPage, await startDevServer(project, VITE_VERSIONS[0].command));
  await game.expectPixel(RED);
  project.edit("src/gain.wgsl", "f32 = 1", "f32 = 0");
  await game.expectOverlayText("two different declarations");
  project.write({ "src/main.js": mainScript });
  await game.expectPixel(BLACK);
  await game.expectNoOverlay();
  project.write({ "src/main.js": scriptWithImport });
  await game.expectOverlayText("two different declarations");
});
