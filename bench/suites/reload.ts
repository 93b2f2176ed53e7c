/** Hot reload latency from save to changed pixel, and the lower bound for any plugin. */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import shaderkiln from "shaderkiln/vite";
import { createServer } from "vite";
import { launchBrowser } from "../../tests/support/browser.ts";
import { type Comparison, getMedian } from "../support/comparison.ts";
import { type GeneratedProject, writeProject } from "../workloads/project.ts";

const EDIT_COUNT = 15;
const MATERIAL_COUNT = 10;

/** Exceeds the file watcher's debounce interval, so that two writes are two events. */
const PAUSE_MS = 300;

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const project = writeGame(seed);
  const server = await createServer({
    root: project.root,
    plugins: [shaderkiln()],
    logLevel: "error",
    server: { host: "127.0.0.1", fs: { strict: false } },
  });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto((await server.listen()).resolvedUrls?.local[0] as string);
    await page.waitForFunction("globalThis.game");
    const latencies: number[] = [];
    const baselineLatencies: number[] = [];
    for (let edit = 1; edit <= EDIT_COUNT; edit++) {
      const saveShader = (): void =>
        project.writeFile("edited.shader.wgsl", createShaderSource(edit));
      const saveModule = (): void => project.writeFile("trivial.js", createModuleSource(edit));
      latencies.push(await timeEdit(page, `game.waitForColor(${edit % 2 === 1})`, saveShader));
      const build = await page.evaluate<number>("game.measureBaseline()");
      baselineLatencies.push(
        build + (await timeEdit(page, "new Promise((done) => { updated = done; })", saveModule)),
      );
    }
    yield {
      label: `save to changed pixel, in a project of 1,000 shaders, for one with ${MATERIAL_COUNT} materials`,
      measured: getMedian(latencies),
      unit: "ms",
      baseline: {
        name: "Vite's update of a trivial module, plus raw pipeline creation",
        value: getMedian(baselineLatencies),
      },
      goal: { maxDifference: 30 },
    };
  } finally {
    await browser.close();
    await server.close();
    project.remove();
  }
}

/** `waitExpression` must resolve to the `Date.now()` at which the page applied the edit. */
async function timeEdit(page: Page, waitExpression: string, saveFile: () => void): Promise<number> {
  const appliedAt = page.evaluate<number>(waitExpression);
  await sleep(PAUSE_MS);
  const savedAt = Date.now();
  saveFile();
  return (await appliedAt) - savedAt;
}

function writeGame(seed: number): GeneratedProject {
  const project = writeProject(1000, seed, 0);
  project.linkPackages();
  project.writeFile("index.html", '<script type="module" src="./main.js"></script>');
  project.writeFile("edited.shader.wgsl", createShaderSource(0));
  project.writeFile("trivial.js", createModuleSource(0));
  for (let index = 0; index < MATERIAL_COUNT; index++) {
    const material = { shader: "edited.shader.wgsl", params: { scale: index } };
    project.writeFile(`edited${index}.material.json`, JSON.stringify(material));
  }
  project.writeFile(
    "main.js",
    `import { startGame } from ${JSON.stringify(join(process.cwd(), "bench/pages/reload.ts"))};
    import "./trivial.js";
    const materials = import.meta.glob("./edited*.json", { eager: true, import: "default" });
    globalThis.game = await startGame(Object.values(materials));`,
  );
  return project;
}

/** The shader is red if `edit` is odd. Each edit has unique constants, so it misses every cache. */
function createShaderSource(edit: number): string {
  return `//! param scale: f32 = 1
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  s.baseColor = vec3f(0, 0.4321${edit % 10}, ${edit / 100}) * noise2(in.uv * params.scale);
  s.emission.r = ${edit % 2};
  return s;
}`;
}

function createModuleSource(edit: number): string {
  return `import.meta.hot.accept(); globalThis.updated?.(Date.now(), ${edit});`;
}
