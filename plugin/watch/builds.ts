/** Connects a `ChangeMonitor` to each bundler's watch mode. Vite's dev server has its own. */

import { normalize } from "node:path";
import type { PluginBuild } from "esbuild";
import type { WatcherOptions } from "rollup";
import type { UnpluginOptions } from "unplugin";
import type { ResolvedConfig } from "vite";
import type { Compiler } from "webpack";
import { type RollupHooks, shareRollupHooks, shareWebpackHook } from "../bundlers.ts";
import type { PluginSession } from "../session.ts";
import type { ChangeMonitor } from "./monitor.ts";

const PLUGIN_NAME = "shaderkiln:monitor";

export function createMonitorPlugin(session: PluginSession): UnpluginOptions {
  return {
    name: PLUGIN_NAME,
    ...shareRollupHooks(createRollupHooks(session)),
    ...shareWebpackHook((compiler) => monitorCompiler(compiler, session)),
    esbuild: { setup: (build) => monitorEsbuild(build, session) },
  };
}

/** Every rebuild loads all modules again, so it does not matter which file starts it. */
function createRollupHooks(session: PluginSession): RollupHooks {
  let watchOptions: WatcherOptions | undefined;
  let monitor: ChangeMonitor | undefined;
  return {
    options({ watch }) {
      watchOptions ??= watch || undefined;
    },
    // Vite does not pass `build.watch` to the `options` hook.
    ...{
      configResolved({ build }: ResolvedConfig) {
        watchOptions = (build.watch ?? undefined) as WatcherOptions | undefined;
      },
    },
    buildStart() {
      if (!this.meta.watchMode) return;
      monitor ??= session.openMonitor({
        onMissedChanges: () => session.trigger.write(),
        delayMs: watchOptions?.buildDelay,
        ignored: watchOptions?.exclude,
      });
      this.addWatchFile(session.trigger.ensureFile());
    },
    watchChange(path) {
      if (session.trigger.matchesPath(path)) monitor?.resetFiles();
      else monitor?.acknowledgeChange(normalize(path));
    },
    closeWatcher() {
      session.closeMonitor(monitor);
      monitor = undefined;
    },
  };
}

/** webpack and Rspack rebuild only the modules of changed files, so missed ones are added. */
function monitorCompiler(compiler: Compiler, session: PluginSession): void {
  const missedPaths = new Set<string>();
  let monitor: ChangeMonitor | undefined;
  compiler.hooks.watchRun.tap(PLUGIN_NAME, () => {
    const { aggregateTimeout, ignored } = compiler.watching?.watchOptions ?? {};
    monitor ??= session.openMonitor({
      onMissedChanges(paths) {
        // The watcher is paused during a build, and reports its changes afterwards.
        if (compiler.watching?.running) return;
        for (const path of paths) missedPaths.add(path);
        compiler.watching?.invalidate();
      },
      delayMs: aggregateTimeout,
      ignored,
    });
    for (const path of missedPaths) {
      compiler.inputFileSystem?.purge?.(path);
      // webpack compares timestamps, and Rspack reads `modifiedFiles`.
      compiler.fileTimestamps?.set(path, { safeTime: Date.now(), timestamp: Date.now() });
    }
    if (missedPaths.size > 0)
      compiler.modifiedFiles = new Set([...(compiler.modifiedFiles ?? []), ...missedPaths]);
    missedPaths.clear();
    for (const path of [...(compiler.modifiedFiles ?? []), ...(compiler.removedFiles ?? [])])
      monitor.acknowledgeChange(path);
  });
  compiler.hooks.watchClose.tap(PLUGIN_NAME, () => {
    session.closeMonitor(monitor);
    monitor = undefined;
  });
}

/** esbuild does not tell plugins whether it watches. Without a watcher, the trigger has no effect. */
function monitorEsbuild(build: PluginBuild, session: PluginSession): void {
  const monitor = session.openMonitor({ onMissedChanges: () => session.trigger.write() });
  build.onStart(() => monitor.resetFiles());
  build.onDispose(() => session.closeMonitor(monitor));
}
