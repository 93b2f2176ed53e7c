import { onTestFinished } from "vitest";
import { startProcess } from "./bundlers.ts";
import type { FixtureProject } from "./project.ts";

/** Starts `command` with `--watch` until the test finishes. */
export function startWatchMode(project: FixtureProject, command: readonly string[], extraEnv = {}) {
  const watcher = startProcess(project, [...command, "--watch"], extraEnv);
  onTestFinished(watcher.stop);
  return watcher;
}
