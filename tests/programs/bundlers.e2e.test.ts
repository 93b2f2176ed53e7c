/** End-to-end tests of programs, raw materials and passes, from source files to browser pixels. */

import { expect, test } from "vitest";
import {
  BUNDLERS,
  getInstalledPath,
  runProcess,
  runSuccessfully,
  VITE_VERSIONS,
} from "../plugin/support/bundlers.ts";
import { startDevServer, waitUntil } from "../plugin/support/dev-server.ts";
import { BASE, serveBuild } from "../plugin/support/pages.ts";
import { useProjects } from "../plugin/support/project.ts";
import { createPageOpener } from "../support/pages.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const STRIP_COLORS = [
  [128, 0, 0],
  [0, 128, 0],
  [0, 0, 128],
  [128, 128, 128],
];

async function openGame(url: string) {
  const opened = await openPage(url);
  await opened.page.waitForFunction("globalThis.game", undefined, { timeout: 40_000 });
  return {
    ...opened,
    readStrips: (row: number) => opened.page.evaluate(`game.readStrips(${row})`),
  };
}

test("a production build draws its programs, raw material and pass, and creates no pipeline after load", async () => {
  const project = createProject("programs");
  await runSuccessfully(project, VITE_VERSIONS[0].command, { BASE });
  const { page, errors, readStrips } = await openGame(await serveBuild(project));
  expect(await readStrips(4)).toEqual(STRIP_COLORS);
  expect(await readStrips(28)).toEqual(
    STRIP_COLORS.map((color) => color.map((channel) => 255 - channel)),
  );
  expect(await page.evaluate("game.runtime.stats.createdAfterLoad")).toBe(0);
  expect(errors).toEqual([]);

  // The build has written the type files.
  await runSuccessfully(project, [getInstalledPath("typescript/bin/tsc")]);
});

test("the dev server reloads a program, a raw material and a pass in place", async () => {
  const project = createProject("programs");
  const server = await startDevServer(project, VITE_VERSIONS[0].command);
  const { page, readStrips, getLoadCount } = await openGame(server.url);
  project.edit("src/tinted.program.wgsl", "paint.color *", "paint.color.zxy *");
  project.edit("src/plain.shader.wgsl", "return color;", "return color.zyxw;");
  project.edit("src/curtain.shader.wgsl", "1 - color", "color");
  await waitUntil(async () =>
    expect(await readStrips(28)).toEqual([
      STRIP_COLORS[1],
      STRIP_COLORS[1],
      STRIP_COLORS[0],
      STRIP_COLORS[3],
    ]),
  );
  expect(await page.evaluate("game.runtime.stats.createdAfterLoad")).toBe(0);
  expect(getLoadCount()).toBe(1);

  // A template is part of its script, which runs again.
  project.edit("src/palette.wgsl", "0, 0.2158605, 0", "0, 0, 0");
  await waitUntil(async () => expect((await readStrips(4))[1]).toEqual([0, 0, 0]));

  project.edit("src/main.js", "LEAF *", "LEAK *");
  await waitUntil(() => expect(server.output()).toMatch(/main\.js:\d+:\d+.*did you mean `LEAF`/s));
});

test.each(BUNDLERS)(
  "$name compiles templates, and reports errors at their position in the script",
  async ({ command }) => {
    const project = createProject("programs");
    const createScript = (body: string) =>
      `\uFEFFimport { program, wgsl } from "shaderkiln/scene";\r\nconst runtime = 1, chunks = "é😀"; console.log(runtime, chunks, program(wgsl\`${body}\`).compile().shader.record.kind);`;
    const createFragmentSource = (value: string) =>
      `@fragment fn f(in: SceneVarying) -> @location(0) vec4f { return vec4f(${value}); }`;
    project.write({ "src/main.js": createScript(createFragmentSource("noise2(in.uv)")) });
    await runSuccessfully(project, command);
    const output =
      project.list("dist/assets").map((name) => `dist/assets/${name}`)[0] ?? "dist/main.js";
    project.write({
      "run.js": `globalThis.document = { createElement: () => ({ relList: { supports: () => true } }) }; await import("./${output}");`,
    });
    expect(await runSuccessfully(project, ["run.js"])).toBe("1 é😀 program\n");

    const invalidScript = createScript(createFragmentSource("in.uw.x"));
    project.write({ "src/main.js": invalidScript });
    const failedBuild = await runProcess(project, command);
    const linePrefix = invalidScript.split("\n")[1].split("uw")[0];
    expect(failedBuild.status).not.toBe(0);
    expect(failedBuild.output).toContain("did you mean `uv`?");
    // esbuild counts bytes, from 0.
    expect(failedBuild.output).toMatch(
      new RegExp(
        `main\\.js:2:(?:${[...linePrefix].length + 1}|${Buffer.byteLength(linePrefix)})\\b`,
      ),
    );
  },
);

test.each([VITE_VERSIONS[0], BUNDLERS.at(-1)])(
  "$name reads a TypeScript file before its types are stripped",
  async ({ command }) => {
    const project = createProject("programs");
    project.write({ "src/main.js": 'import "./level.ts";' });
    project.write({
      "src/level.ts": `import { wgsl } from "shaderkiln/scene";\ninterface Gone {\n  size: number;\n}\nconst size: Gone["size"] = 1;\nconsole.log(wgsl\`\nconst size = \${size};\`);`,
    });
    const { output } = await runProcess(project, command);
    expect(output).toContain("cannot contain a substitution");
    expect(output).toMatch(/level\.ts:7:1[34]\b/);
  },
);
