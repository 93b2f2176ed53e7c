/** Runs each bundler as a user would: as a command in the project directory. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { PACKAGE_ROOT } from "../../support/directory.ts";
import { SPAWN_TIMEOUT_OPTIONS } from "../../tools/cli/run.ts";
import type { FixtureProject } from "./project.ts";

interface Bundler {
  readonly name: string;
  /** Arguments for Node. Every command also accepts `--watch`. */
  readonly command: readonly string[];
}

export const getInstalledPath = (path: string) => join(PACKAGE_ROOT, "node_modules", path);

export const VITE_VERSIONS = [
  { name: "Vite 8", packageName: "vite", command: [getInstalledPath("vite/bin/vite.js"), "build"] },
  {
    name: "Vite 7",
    packageName: "vite7",
    command: [getInstalledPath("vite7/bin/vite.js"), "build"],
  },
];

/** The latest version, and the oldest that the manual supports. */
export const ROLLUP_VERSIONS = [
  {
    name: "Rollup 5",
    packageName: "rollup",
    command: [getInstalledPath("rollup/dist/bin/rollup"), "-c"],
  },
  {
    name: "Rollup 4",
    packageName: "rollup4",
    command: [getInstalledPath("rollup4/dist/bin/rollup"), "-c"],
  },
];

export const WEBPACK_BUNDLERS: readonly Bundler[] = [
  { name: "webpack", command: ["webpack.js"] },
  { name: "Rspack", command: ["webpack.js", "--rspack"] },
];

export const BUNDLERS: readonly Bundler[] = [
  ...VITE_VERSIONS,
  ...ROLLUP_VERSIONS,
  { name: "Rolldown", command: [getInstalledPath("rolldown/bin/cli.mjs"), "-c"] },
  ...WEBPACK_BUNDLERS,
  { name: "esbuild", command: ["esbuild.js"] },
];

/** Spawns Node in `project`, without the test runner's environment variables. */
export function startProcess(project: FixtureProject, command: readonly string[], extraEnv = {}) {
  const { PATH, HOME, TMPDIR } = process.env;
  const env = { PATH, HOME, TMPDIR, ...extraEnv };
  const child = spawn(process.execPath, command, {
    cwd: project.root,
    env,
    ...SPAWN_TIMEOUT_OPTIONS,
  });
  const closed = once(child, "close");
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  return {
    closed,
    output: () => stripVTControlCharacters(output),
    /** Returns the exit status, and the signal that terminated the process. */
    sendSignal(signal: NodeJS.Signals) {
      child.kill(signal);
      return exited;
    },
    async stop() {
      child.kill();
      // Not `closed`: a child process of the bundler can keep the pipes open longer.
      await exited;
    },
  };
}

export async function runProcess(
  project: FixtureProject,
  command: readonly string[],
  extraEnv = {},
) {
  const { closed, output } = startProcess(project, command, extraEnv);
  const [status] = await closed;
  return { status, output: output() };
}

/** Like `runProcess`, but throws if the exit status is not 0. Returns the output. */
export async function runSuccessfully(
  project: FixtureProject,
  command: readonly string[],
  extraEnv = {},
) {
  const { status, output } = await runProcess(project, command, extraEnv);
  if (status !== 0) throw new Error(output);
  return output;
}
