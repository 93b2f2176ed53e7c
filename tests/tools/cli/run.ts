import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../support/directory.ts";

export const CLI_PATH = join(PACKAGE_ROOT, "dist/exporter/cli/main.js");

/** Spawn options that kill a hung child. The test timeout alone would leave it running. */
export const SPAWN_TIMEOUT_OPTIONS = { timeout: 240_000, killSignal: "SIGKILL" } as const;

/** Runs a script in `cwd`, with `input` on its standard input. */
export function runNode(cwd: string, command: string[], input?: string | Buffer) {
  const env = { ...process.env, NO_COLOR: "1" };
  const options = { cwd, env, input, encoding: "utf8", ...SPAWN_TIMEOUT_OPTIONS } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, command, options);
  return { status, stdout, stderr };
}

/** Runs the built CLI in `cwd`. */
export const runCli = (cwd: string, ...args: string[]) => runNode(cwd, [CLI_PATH, ...args]);
