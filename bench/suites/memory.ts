/** The peak memory of each bundler, on projects with many textures. Requires Linux. */

import { spawn } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import type { BundleInput, BundlerName } from "../probes/bundle.ts";
import type { Comparison } from "../support/comparison.ts";
import { measurePeakMemory } from "../support/peak-memory.ts";
import { Random } from "../support/random.ts";
import { type GeneratedProject, writeProject } from "../workloads/project.ts";

const PROBE_PATH = fileURLToPath(new URL("../probes/bundle.ts", import.meta.url));
const BUNDLER_NAMES: readonly BundlerName[] = [
  "Vite's dev server",
  "Vite",
  "Rollup",
  "Rolldown",
  "webpack",
  "Rspack",
  "esbuild",
];
const TEXTURE_COUNT = 200;
const TEXTURE_SIZE = 2048;

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const project = writeProject(0, seed);
  try {
    const megabytes = Math.round((await writeTextures(project, seed)) / 1e6);
    project.linkPackages();
    for (const bundler of BUNDLER_NAMES) {
      rmSync(join(project.root, "node_modules/.cache"), { recursive: true, force: true });
      yield {
        label: `${bundler}, ${TEXTURE_COUNT} textures of ${megabytes} MB in total, cold`,
        measured: await measureBuild(project, bundler, TEXTURE_COUNT),
        unit: "MB",
        goal: { maxValue: 600 },
      };
      yield {
        label: `${bundler}, from the cache`,
        measured: await measureBuild(project, bundler, TEXTURE_COUNT),
        unit: "MB",
        baseline: {
          name: "half of the textures",
          value: await measureBuild(project, bundler, TEXTURE_COUNT / 2),
        },
      };
    }
  } finally {
    project.remove();
  }
}

/** Writes a material for each JPEG of noise, and returns the total size of the images in bytes. */
async function writeTextures(project: GeneratedProject, seed: number): Promise<number> {
  const random = new Random(seed);
  const pixels = new Uint8Array(TEXTURE_SIZE ** 2 * 3).map(() => random.nextNumber(107.5, 149.5));
  const raw = { width: TEXTURE_SIZE, height: TEXTURE_SIZE, channels: 3 } as const;
  const image = await sharp(pixels, { raw }).jpeg({ quality: 92 }).toBuffer();
  for (let index = 0; index < TEXTURE_COUNT; index++) {
    const material = { baseColorTexture: `./${index}.jpg` };
    project.writeFile(`assets/${index}.material.json`, JSON.stringify(material));
    // The suffix makes the files differ, so that none is deduplicated.
    const bytes = Buffer.concat([image, Buffer.from(String(index))]);
    writeFileSync(join(project.root, `assets/${index}.jpg`), bytes);
  }
  return image.length * TEXTURE_COUNT;
}

function measureBuild(
  project: GeneratedProject,
  bundler: BundlerName,
  textureCount: number,
): Promise<number> {
  const indices = Array.from({ length: textureCount }, (_, index) => index);
  const imports = indices.map(
    (index) => `import m${index} from "./assets/${index}.material.json";`,
  );
  const usage = `globalThis.all = [${indices.map((index) => `m${index}`)}];`;
  project.writeFile("main.js", [...imports, usage].join("\n"));
  project.writeFile("index.html", '<script type="module" src="./main.js"></script>');
  rmSync(join(project.root, "dist"), { recursive: true, force: true });
  const child = spawn(process.execPath, [PROBE_PATH], { stdio: ["pipe", "ignore", "inherit"] });
  child.stdin.end(JSON.stringify({ root: project.root, bundler } satisfies BundleInput));
  return measurePeakMemory(child);
}
