/** Connects the dev server's file watcher to the project and to Vite's module graph. */

import { existsSync } from "node:fs";
import { normalize } from "node:path";
import { setTimeout } from "node:timers/promises";
import type {
  DevEnvironment,
  Environment,
  Logger,
  Plugin,
  ResolvedConfig,
  ViteDevServer,
} from "vite";
import { toForwardSlashes } from "../../project/file-system/path-strings.ts";
import { SOURCE_PATH } from "../ids.ts";
import type { PluginSession } from "../session.ts";
import type { ChangeMonitor, MonitorOptions } from "../watch/monitor.ts";
import { tryStat } from "../watch/snapshot.ts";
import { isBundled } from "./bundled.ts";

/** Matches generated type files, which no source depends on. */
const TYPE_FILE = /\.d\.(?:wgsl|json)\.ts\b/;

/** The time for which an empty file is assumed to be in the middle of a save. */
const WRITE_TIMEOUT_MS = 100;
const POLL_INTERVAL_MS = 5;

/** chokidar's default for `awaitWriteFinish.stabilityThreshold`. */
const DEFAULT_STABILITY_MS = 2000;

/** Long enough for Vite to send an HMR update and for the client to fetch it. */
const BACKGROUND_DELAY_MS = 50;

/**
 * Keeps the project, its type files and its cache in sync with the file system while the dev server
 * runs. Type files are written even for sources that nothing imports yet.
 */
export function createWatchPlugin(session: PluginSession): Plugin {
  /** Several servers can share one plugin object. */
  const monitors = new WeakMap<ResolvedConfig, ChangeMonitor>();
  const getMonitor = (environment: Environment): ChangeMonitor | undefined =>
    monitors.get(environment.getTopLevelConfig());
  const failedEnvironments = new WeakSet<Environment>();
  return {
    name: "shaderkiln:watch",
    configureServer(server) {
      const { httpServer, config } = server;
      session.resetProject();
      if (config.server.watch !== null) monitors.set(config, monitorServer(server, session));
      const scheduleTypeSync = (): void =>
        scheduleBackgroundTask(config.logger, async () => {
          const project = await session.project;
          session.typeFiles.updateAll(project);
          project.saveCache();
        });
      if (httpServer) httpServer.once("listening", scheduleTypeSync);
      // Middleware mode. A server without a watcher, as in a test run, needs no type files.
      else if (config.server.watch !== null) scheduleTypeSync();
    },
    buildStart() {
      const { environment } = this;
      if (!isBundled(environment)) return;
      // After a failed build, Rolldown loads every module again, and does not call `watchChange`.
      if (failedEnvironments.delete(environment)) getMonitor(environment)?.resetFiles();
      session.resetProject();
    },
    async watchChange(id) {
      const path = normalize(id);
      const monitor = getMonitor(this.environment);
      if (session.trigger.matchesPath(path)) {
        monitor?.resetFiles();
        session.resetProject();
        return;
      }
      if (TYPE_FILE.test(path)) return;
      await waitForNonEmptyFile(path);
      monitor?.acknowledgeChange(path);
      const stalePaths = new Set([path, ...(await session.invalidate(path))]);
      scheduleBackgroundTask(this.environment.logger, async () => {
        const project = await session.project;
        for (const source of stalePaths)
          if (SOURCE_PATH.test(source)) session.typeFiles.update(project, source);
      });
    },
    async buildEnd(error) {
      if (error) failedEnvironments.add(this.environment);
      (await session.project).saveCache();
    },
  };
}

/** Emits missed changes as events of the server's watcher. */
function monitorServer(
  { watcher, config, environments }: ViteDevServer,
  session: PluginSession,
): ChangeMonitor {
  const { ignored, exclude, awaitWriteFinish } = config.server.watch ?? {};
  const emitChanges = (paths: string[]): void => {
    for (const path of paths) watcher.emit(existsSync(path) ? "change" : "unlink", path);
  };
  const monitor = session.openMonitor(
    isBundled(environments.client)
      ? { onMissedChanges: () => session.trigger.write(), ignored: exclude }
      : {
          onMissedChanges: emitChanges,
          ignored: ignored as MonitorOptions["ignored"],
          delayMs: awaitWriteFinish ? getStabilityThreshold(awaitWriteFinish) : 0,
        },
  );
  // No hook marks the end of one server: a bundled environment calls `closeBundle` after each build.
  const closeWatcher = watcher.close.bind(watcher);
  watcher.close = () => {
    session.closeMonitor(monitor);
    return closeWatcher();
  };
  return monitor;
}

function getStabilityThreshold(option: true | { stabilityThreshold?: number }): number {
  return (option === true ? undefined : option.stabilityThreshold) ?? DEFAULT_STABILITY_MS;
}

/**
 * Maps each of `paths` to the module `id`, so that Vite and Vitest invalidate it when one changes.
 * `addWatchFile` would import each path, which fails for a file that does not exist yet.
 */
export async function watchFiles(
  { watcher }: ViteDevServer,
  { moduleGraph, config }: DevEnvironment,
  id: string,
  paths: readonly string[],
): Promise<void> {
  const node = moduleGraph.getModuleById(id) ?? (await moduleGraph.ensureEntryFromUrl(id));
  for (const path of paths) {
    const file = toForwardSlashes(path);
    const nodes = moduleGraph.fileToModulesMap.get(file) ?? new Set();
    if (nodes.size === 0 && !file.startsWith(`${config.root}/`)) watcher.add(path);
    moduleGraph.fileToModulesMap.set(file, nodes.add(node));
  }
}

/** Runs `task` after pending HMR updates. The timer does not keep the process alive. */
export function scheduleBackgroundTask(logger: Logger, task: () => Promise<void>): void {
  setTimeout(BACKGROUND_DELAY_MS, undefined, { ref: false })
    .then(task)
    .catch((error: Error) => logger.error(error.message, { error }));
}

/** A save truncates the file and then writes it, and the empty file would show an error. */
async function waitForNonEmptyFile(path: string): Promise<void> {
  for (let elapsedMs = 0; elapsedMs < WRITE_TIMEOUT_MS; elapsedMs += POLL_INTERVAL_MS) {
    if (tryStat(path)?.size !== 0) return;
    await setTimeout(POLL_INTERVAL_MS);
  }
}
