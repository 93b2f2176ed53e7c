import { execFileSync } from "node:child_process";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { createTestDirectory, PACKAGE_ROOT, type TestDirectory } from "../../support/directory.ts";
import { createPageOpener } from "../../support/pages.ts";
import { serveDirectory } from "../../support/serve.ts";
import { runCli, SPAWN_TIMEOUT_OPTIONS } from "./run.ts";

const openPage = createPageOpener();

/** Symlinks the packages that `npm install` would fetch, and returns a binary runner. */
function linkPackages(directory: TestDirectory, project: string) {
  directory.link(`${project}/node_modules/shaderkiln`, PACKAGE_ROOT);
  directory.link(`${project}/node_modules/vite`, join(PACKAGE_ROOT, "node_modules/vite"));
  return (tool: string, ...args: string[]) =>
    execFileSync(join(PACKAGE_ROOT, "node_modules/.bin", tool), args, {
      cwd: directory.path(project),
      encoding: "utf8",
      ...SPAWN_TIMEOUT_OPTIONS,
    });
}

test("a new project type-checks, builds, and renders a lit sphere", async () => {
  const directory = createTestDirectory();
  expect(runCli(directory.root, "init", "My Game")).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(directory.read("My Game/package.json")).name).toBe("my-game");
  expect(runCli(directory.root, "check").stdout).toContain("0 errors, 0 warnings");
  const runBinary = linkPackages(directory, "My Game");
  runBinary("tsc");
  runBinary("vite", "build");

  const { url } = await serveDirectory(directory.path("My Game/dist"));
  const logged = [];
  const { page, errors } = await openPage(url, {
    viewport: { width: 96, height: 96 },
    prepare: (page) => page.on("console", (message) => logged.push(message.text())),
  });
  await page.waitForSelector("p", { state: "detached" });
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));

  const screenshot = await page.screenshot();
  const getMedianGreen = async (left: number, top: number) => {
    const patch = await sharp(screenshot).extract({ left, top, width: 12, height: 12 }).toBuffer();
    const bytes = await sharp(patch).extractChannel("green").raw().toBuffer();
    return bytes.toSorted()[bytes.length / 2];
  };
  const [lit, shaded, background] = [
    await getMedianGreen(50, 32),
    await getMedianGreen(30, 54),
    await getMedianGreen(0, 0),
  ];
  expect(lit).toBeGreaterThan(shaded + 20);
  expect(shaded).toBeGreaterThan(background + 20);
  expect([logged, errors]).toEqual([[], []]);
});

test("an existing project keeps every file, and gets a starter that builds", () => {
  const userFiles = {
    "package.json": '{ "devDependencies": { "vite": "8" } }',
    "vite.config.js": "export default {};",
    "tsconfig.json": "{}",
    "index.html": "<p>Mine</p>",
    "src/main.ts": "// mine",
    ".gitignore": "mine",
  };
  const directory = createTestDirectory(userFiles);
  const { status, stdout } = runCli(directory.root, "init");
  expect(status).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "Created:
      starter/index.html
      starter/src/main.ts
      starter/src/glaze.shader.wgsl
      starter/src/jade.material.json
      starter/tsconfig.json
      starter/vite.config.mts
    To use shaders in your own pages:
      vite.config.js: add \`import shaderkiln from "shaderkiln/vite"\`, and \`shaderkiln()\` to \`plugins\`
      tsconfig.json: add \`"allowArbitraryExtensions": true\` to \`compilerOptions\`
      .gitignore: add *.shader.d.wgsl.ts, *.material.d.json.ts, *.scene.d.json.ts, *.lighting.d.wgsl.ts, *.program.d.wgsl.ts, *.module.d.wgsl.ts
    To see the scene, run in this directory:
      npm install shaderkiln
      npm install -D typescript
      npx vite starter
    "
  `);
  expect(directory.snapshot()).toMatchObject(userFiles);
  const runBinary = linkPackages(directory, ".");
  runBinary("tsc", "--project", "starter");
  runBinary("vite", "build", "starter");
});

test("a second run changes nothing", () => {
  const directory = createTestDirectory();
  runCli(directory.root, "init");
  directory.write({ "src/main.ts": "// edited" });
  const before = directory.snapshot();
  expect(runCli(directory.root, "init").status).toBe(0);
  expect(directory.snapshot()).toEqual(before);
});
