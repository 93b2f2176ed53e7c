/** The built package, in an application with one kernel and no materials. */

import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { startDevServer, waitUntil } from "../plugin/support/dev-server.ts";
import { useProjects } from "../plugin/support/project.ts";
import { createPageOpener } from "../support/pages.ts";
import { serveDirectory } from "../support/serve.ts";
import { runCli, runNode } from "../tools/cli/run.ts";

const createProject = useProjects();
const openPage = createPageOpener();

const [VITE] = VITE_VERSIONS;
const KERNEL = "src/fall.module.wgsl";

/** Starts the page's `game`, with a function that runs its kernel for a second and reads a drop. */
async function openApplication(url: string) {
  const opened = await openPage(url);
  await opened.page.waitForFunction(() => globalThis.game);
  const step = () =>
    opened.page.evaluate(async () => {
      const { step, drops } = globalThis.game;
      step(1);
      return (await globalThis.readBuffer(drops))[0];
    });
  return { ...opened, step };
}

function createReadingProject() {
  const project = createProject("one-kernel");
  project.write({
    "src/main.js": `import { readBuffer } from "shaderkiln/modules";
      globalThis.readBuffer = readBuffer;
      ${project.read("src/main.js")}`,
  });
  return project;
}

test("is at most 5 KB, and has no development code", async () => {
  const project = createProject("one-kernel");
  await runSuccessfully(project, VITE.command);
  const code = project.readScripts().join("");
  expect(gzipSync(code, { level: 9 }).length).toBeLessThanOrEqual(5 * 1024);
  expect(code).not.toMatch(/wgsl:\d|locateError|onBuffer|Function\(|eval\(/);
});

test("Vite swaps a kernel, and keeps the last good version and the simulation's state", async () => {
  const project = createReadingProject();
  const server = await startDevServer(project, VITE.command);
  const { page, errors, getLoadCount, step } = await openApplication(server.url);
  const waitForPipelineCount = (count: number) =>
    page.waitForFunction((count) => globalThis.game.runtime.stats.pipelines === count, count);
  expect((await step()).position).toEqual([0, 92, 0]);

  project.edit(KERNEL, "position.y -=", "position.x +=");
  await waitForPipelineCount(2);
  expect((await step()).position).toEqual([8, 92, 0]);

  project.edit(KERNEL, "* deltaTime", "* deltaTiem");
  await waitUntil(() => expect(server.output()).toContain("deltaTiem"));
  expect((await step()).position).toEqual([16, 92, 0]);

  project.write({
    [KERNEL]: `${project.read(KERNEL).replace("deltaTiem;", "deltaTime;\n    let one = 1 / divisor; drops[0].speed *= f32(one);")}
      override divisor = 0;`,
  });
  await waitUntil(() => expect(errors.join()).toMatch(`still draws`));
  expect(errors.join()).toContain(`\n${KERNEL}:10:5 error: `);
  expect((await step()).position).toEqual([24, 92, 0]);

  project.write({
    [KERNEL]: project
      .read(KERNEL)
      .replace("divisor = 0", "divisor = 1")
      .replace("{ p", "{ age: u32, p"),
  });
  await waitForPipelineCount(3);
  expect(await step()).toEqual({ age: 0, position: [32, 92, 0], speed: 8 });
  expect(await page.evaluate(() => globalThis.game.runtime.stats.createdAfterLoad)).toBe(0);
  expect(getLoadCount()).toBe(1);
});

test("Vite reloads a page that creates its own pipeline from `code`", async () => {
  const project = createProject("one-kernel");
  project.write({
    "src/main.js": 'import { code } from "./fall.module.wgsl"; globalThis.code = code;',
  });
  const { page, getLoadCount } = await openPage((await startDevServer(project, VITE.command)).url);
  await page.waitForFunction(() => globalThis.code?.includes("size(64)"));
  project.edit(KERNEL, "(64)", "(32)");
  await page.waitForFunction(() => globalThis.code?.includes("size(32)"));
  expect(getLoadCount()).toBe(2);
});

test("a pack's module is prewarmed and runs", async () => {
  const project = createReadingProject();
  expect(runCli(project.root, "export", "--out", "public").status).toBe(0);
  project.edit(
    "src/main.js",
    'import rain, { codecs } from "./fall.module.wgsl";',
    `import { createCodecs } from "shaderkiln/modules";
    import { loadPack } from "shaderkiln/runtime";
    const rain = (await loadPack("/shader-pack/")).module("${KERNEL}");
    const codecs = createCodecs(rain);`,
  );
  // A chunk that `loadPack` imports would wait for an entry chunk with top-level await.
  const [imports, statements] = [true, false].map((isImport) =>
    project
      .read("src/main.js")
      .split("\n")
      .filter((line) => /^\s*import /.test(line) === isImport)
      .join("\n"),
  );
  project.write({ "src/main.js": `${imports}\n(async () => { ${statements} })();` });
  await runSuccessfully(project, VITE.command);
  const { errors, step } = await openApplication((await serveDirectory(project.path("dist"))).url);
  expect([(await step()).position, errors]).toEqual([[0, 92, 0], []]);
});

test("tsc rejects a misspelled entry point, override, binding or member", () => {
  const project = createProject("one-kernel");
  project.write({
    "tsconfig.json": {
      compilerOptions: {
        module: "preserve",
        allowArbitraryExtensions: true,
        noEmit: true,
        strict: true,
      },
      files: ["src/types.ts"],
    },
    "src/quad.module.wgsl": `override isFlipped = false;
      @group(1) @binding(0) var<uniform> transform: mat4x4f;
      @vertex fn corner() -> @builtin(position) vec4f { return transform[u32(isFlipped)]; }
      @fragment fn white() -> @location(0) vec4f { return vec4f(1); }`,
    "src/tint.module.wgsl": `@group(1) @binding(1) var image: texture_2d<f32>;
      @fragment fn tint() -> @location(0) vec4f { return textureLoad(image, vec2u(), 0); }`,
    "src/types.ts": `
      import * as gpu from "shaderkiln/modules";
      import type { Pack, Runtime } from "shaderkiln/runtime";
      import rain, { codecs } from "./fall.module.wgsl";
      import quad from "./quad.module.wgsl";
      import tint from "./tint.module.wgsl";
      declare const runtime: Runtime;
      declare const pack: Pack;
      declare const image: GPUTexture;
      declare const transform: GPUBuffer;
      const { device } = runtime;
      const targets = [{ format: "rgba8unorm" as const }];

      const fall = gpu.declareComputePipeline(runtime, rain, { entryPoint: "fall" });
      const pipeline: GPUComputePipeline | undefined = fall.get();
      const deltaTime = gpu.createBuffer(device, codecs.deltaTime);
      const drops = gpu.createBuffer(device, codecs.drops, { length: 2 });
      fall.createBindGroup(0, { deltaTime, drops });
      drops.write([{ position: new Float32Array(3), speed: 1 }], 1);
      const height: number = (await gpu.readBuffer(drops))[0].position[1];
      const draw = gpu.declareRenderPipeline(runtime, quad, {
        vertex: { entryPoint: "corner", constants: { isFlipped: true } },
        fragment: { module: tint, entryPoint: "tint", targets },
        primitive: { topology: "line-list" },
        dynamicOffsets: ["transform"],
      });
      draw.createBindGroup(1, { transform, image });
      gpu.declareRenderPipeline(runtime, quad, { fragment: { entryPoint: "white", targets } });
      gpu.declareRenderPipeline(runtime, quad, {}).createBindGroup(1, { transform });
      const packed = pack.module("any.module.wgsl");
      const any = gpu.createBuffer(device, gpu.createCodecs(packed).any, { length: 1 });
      gpu
        .declareComputePipeline(runtime, packed, { entryPoint: "any", constants: { any: true } })
        .createBindGroup(3, { any, image });
      ${[
        'gpu.declareComputePipeline(runtime, rain, { entryPoint: "fal" })',
        "gpu.declareComputePipeline(runtime, rain, { constants: { size: 1 } })",
        'gpu.declareComputePipeline(runtime, rain, { dynamicOffsets: ["drop"] })',
        'gpu.declareRenderPipeline(runtime, quad, { vertex: { entryPoint: "white" } })',
        'gpu.declareRenderPipeline(runtime, quad, { fragment: { entryPoint: "tint", targets } })',
        "gpu.declareRenderPipeline(runtime, quad, { vertex: { constants: { isFliped: true } } })",
        "gpu.declareRenderPipeline(runtime, quad, { vertex: { constants: { isFlipped: 1 } } })",
        "fall.createBindGroup(0, { deltaTime })",
        "fall.createBindGroup(0, { deltaTime, drops, drop: drops })",
        "fall.createBindGroup(1, { deltaTime, drops })",
        "draw.createBindGroup(1, { transform })",
        "draw.createBindGroup(1, { transform: image, image })",
        "gpu.createBuffer(device, codecs.drop)",
        "gpu.createBuffer(device, codecs.drops)",
        "gpu.createBuffer(device, codecs.Drop, { length: 2 })",
        "drops.write([1].map((speed) => ({ positon: [0, 0, 0], speed })))",
        "deltaTime.write([1])",
        "gpu.readData(codecs.Drop, new ArrayBuffer(16)).sped",
      ]
        .map((statement) => `// @ts-expect-error\n${statement};`)
        .join("\n")}`,
  });
  runCli(project.root, "types");
  const { status, stdout } = runNode(project.root, [resolve("node_modules/typescript/bin/tsc")]);
  expect(status, stdout).toBe(0);
});
