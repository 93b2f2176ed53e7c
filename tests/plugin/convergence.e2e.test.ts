/** After any sequence of writes, the output of every watch mode converges to the files on disk. */

import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { loadDigestFunction } from "../../project/file-system/digest.ts";
import { BUNDLERS, VITE_VERSIONS } from "./support/bundlers.ts";
import { enableBundledDev, fetchModules, startDevServer } from "./support/dev-server.ts";
import { type FixtureProject, useProjects } from "./support/project.ts";
import {
  CONFIG_FILE,
  IMAGE_FILE,
  STATIC_FILES,
  VERSIONED_FILES,
  type VersionedFile,
} from "./support/versioned-files.ts";
import { startWatchMode } from "./support/watch-mode.ts";

const createProject = useProjects();
const digest = await loadDigestFunction();

const SEED = Number(process.env.SHADERKILN_SEED ?? 1);
const WAIT_OPTIONS = { timeout: 60_000, interval: 25 };
/** A whole number of seconds, which `utimes` restores exactly. */
const FIXED_MTIME = new Date("2020-01-01T00:00:00Z");

/** The ways to save a file. `pause` waits between two steps. */
const SAVE_METHODS = {
  overwrite: (path, content) => fs.writeFileSync(path, content),
  async truncate(path, content, pause) {
    fs.writeFileSync(path, content.subarray(0, content.length / 2));
    await pause();
    fs.appendFileSync(path, content.subarray(content.length / 2));
  },
  rename(path, content) {
    fs.writeFileSync(`${path}~`, content);
    fs.renameSync(`${path}~`, path);
  },
  async recreate(path, content, pause) {
    fs.rmSync(path);
    await pause();
    fs.writeFileSync(path, content);
  },
  preserveMtime(path, content) {
    fs.writeFileSync(path, content, { flag: "r+" });
    fs.utimesSync(path, new Date(), FIXED_MTIME);
  },
  /** As `git stash && git stash pop` does. */
  async stash(path, content, pause) {
    const previousContent = fs.readFileSync(path);
    for (const stepContent of [content, previousContent, content]) {
      await pause();
      fs.rmSync(path);
      fs.writeFileSync(path, stepContent);
    }
  },
} satisfies Record<string, (path: string, content: Buffer, pause: () => Promise<void>) => unknown>;

/** `delayMs` is test input. It is on each side of chokidar's 5, 50 and 100 ms intervals. */
const SAVE_SEQUENCE = fc.array(
  fc.record({
    method: fc.constantFrom(...Object.keys(SAVE_METHODS)),
    delayMs: fc.constantFrom(0, 3, 10, 25, 40, 60, 110),
  }),
  { minLength: 2, maxLength: 3 },
);

interface WatchMode {
  /** What the bundler has printed. */
  output(): string;
  /** The text of everything that a page would load. */
  readBuild(): string | Promise<string>;
  /** Whether an image's URL, and not `readBuild`, identifies its content. */
  readonly hasImageDigests?: boolean;
}

async function startViteServer(project: FixtureProject, command: readonly string[]) {
  const { url, output } = await startDevServer(project, command);
  return { output, readBuild: () => fetchModules(url), hasImageDigests: true };
}

const WATCH_MODES = [
  ...BUNDLERS.map(({ name, command }) => ({
    name: `${name} --watch`,
    start: (project: FixtureProject): WatchMode => ({
      output: startWatchMode(project, command).output,
      readBuild: () => Object.values(project.has("dist") ? project.snapshot("dist") : {}).join(),
    }),
  })),
  ...VITE_VERSIONS.map(({ name, command }) => ({
    name: `${name}'s dev server`,
    start: (project: FixtureProject) => startViteServer(project, command),
  })),
  {
    name: "Vite 8's bundled dev server",
    start(project: FixtureProject) {
      enableBundledDev(project);
      return startViteServer(project, VITE_VERSIONS[0].command);
    },
  },
];

test.for(WATCH_MODES.map((mode, index) => ({ ...mode, seed: SEED * 100 + index })))(
  "$name converges to the last write of each kind of file",
  async ({ start, seed }) => {
    const project = createProject("live");
    const versions = new Map<VersionedFile, number>();
    let nextVersion = 100;
    const saveFile = (file: VersionedFile, method: string, delayMs = 0) => {
      versions.set(file, nextVersion);
      const content = file.getContent(nextVersion++);
      return SAVE_METHODS[method](project.path(file.name), content, () => setTimeout(delayMs));
    };
    project.write(STATIC_FILES);
    for (const file of VERSIONED_FILES) saveFile(file, "overwrite");
    const mode: WatchMode = await start(project);

    const getMarker = (file: VersionedFile, version: number) =>
      file === IMAGE_FILE && mode.hasImageDigests
        ? digest(file.getContent(version))
        : file.getMarker(version);
    const waitForConvergence = (description: string) =>
      vi.waitFor(async () => {
        const build = await mode.readBuild();
        const staleNames = [...versions]
          .filter(
            ([file, version]) =>
              !(file === CONFIG_FILE ? mode.output() : build).includes(getMarker(file, version)),
          )
          .map(([file]) => file.name);
        expect(staleNames, `${description}\n${mode.output().slice(-2000)}`).toEqual([]);
      }, WAIT_OPTIONS);

    // The first build writes this type file after it reads the import, and before it watches it.
    await vi.waitUntil(() => project.has("src/flat.shader.d.wgsl.ts"), {
      ...WAIT_OPTIONS,
      interval: 1,
    });
    saveFile(VERSIONED_FILES[0], "overwrite");
    await waitForConvergence("a write during the first build");

    // One file at a time, because a rebuild for another file would hide a lost write.
    const sequences = await fc.sample(SAVE_SEQUENCE, { seed, numRuns: VERSIONED_FILES.length });
    for (const [index, file] of VERSIONED_FILES.entries()) {
      for (const { method, delayMs } of sequences[index]) {
        await setTimeout(delayMs);
        await saveFile(file, method, delayMs);
      }
      await waitForConvergence(JSON.stringify(sequences[index]));
    }

    for (const file of [IMAGE_FILE, IMAGE_FILE]) {
      saveFile(file, "preserveMtime");
      await waitForConvergence("a write that preserves the size and mtime");
    }
  },
);
