import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { PluginBuild } from "esbuild";
import type { UnpluginOptions } from "unplugin";
import { shareWebpackHook } from "./bundlers.ts";
import { SOURCE_PATH } from "./ids.ts";
import type { PluginSession } from "./session.ts";

/** Opens the project at the bundler's root for each build, and saves its cache afterwards. */
export function createLifecyclePlugin(session: PluginSession): UnpluginOptions {
  return {
    name: "shaderkiln:lifecycle",
    buildStart: () => session.resetProject(),
    watchChange: (path, { event }) =>
      event === "delete" ? session.handleRemoval(path) : undefined,
    buildEnd: async () => (await session.project).saveCache(),
    // The dev server keeps one project open, and invalidates it file by file.
    vite: { apply: "build" },
    rolldown: {
      options({ cwd = "" }) {
        session.root = resolve(cwd);
      },
    },
    ...shareWebpackHook(({ context }) => {
      session.root = context;
    }),
    esbuild: {
      setup(build) {
        session.root = build.initialOptions.absWorkingDir ?? session.root;
        detectRemovals(build, session);
      },
    },
  };
}

/** esbuild has no `watchChange` hook, so each build checks that loaded sources still exist. */
function detectRemovals(build: PluginBuild, session: PluginSession): void {
  const loadedPaths = new Set<string>();
  build.onLoad(
    { filter: SOURCE_PATH, namespace: "file" },
    ({ path }) => void loadedPaths.add(path),
  );
  build.onEnd(async () => {
    for (const path of loadedPaths) {
      if (existsSync(path)) continue;
      loadedPaths.delete(path);
      await session.handleRemoval(path);
    }
  });
}
