/** Reports the diagnostics of a build, each once, and fails the build if one is an error. */

import type { PluginContext } from "rollup";
import type { UnpluginOptions } from "unplugin";
import type { ViteBuilder } from "vite";
import type { Compiler } from "webpack";
import {
  filterErrors,
  filterWarnings,
  formatResolvedDiagnostic,
  type ResolvedDiagnostic,
} from "../project/resolved-diagnostics.ts";
import { type RollupHooks, shareRollupHooks, shareWebpackHook } from "./bundlers.ts";
import { createStacklessError, formatReports, getLogLocation, toBuildError } from "./messages.ts";
import type { PluginSession } from "./session.ts";

/** Bundlers print this name with each diagnostic. */
const PLUGIN_NAME = "shaderkiln";

const ROLLDOWN_COMMAND = /[\\/]rolldown(?:[\\/]bin[\\/]cli\.mjs)?$/;

export function createReportPlugin(session: PluginSession): UnpluginOptions {
  const { rollup, rolldown, vite } = shareRollupHooks(createBuildHooks(session));
  return {
    name: PLUGIN_NAME,
    rollup,
    rolldown: {
      ...rolldown,
      closeBundle() {
        return this.meta.watchMode ? undefined : replaceRolldownCliError(session);
      },
    },
    vite: {
      ...vite,
      buildApp: { order: "pre", handler: async (builder) => replaceViteError(builder, session) },
    },
    ...shareWebpackHook((compiler) => reportToCompilation(compiler, session)),
    // Each module carries its diagnostics, because esbuild writes its output before `onEnd`.
    esbuild: { setup: (build) => build.onStart(() => session.clearDiagnostics()) },
  };
}

/** A Rollup plugin can fail a build only once, so all errors are reported in `buildEnd`. */
function createBuildHooks(session: PluginSession): RollupHooks {
  let activeBuildCount = 0;
  return {
    buildStart() {
      if (activeBuildCount++ === 0) session.clearDiagnostics();
    },
    async buildEnd() {
      const diagnostics = await session
        .getDiagnostics((id) => isInBuild(this, id))
        .finally(() => {
          // This `buildStart` may not have run, if that of another plugin threw.
          activeBuildCount = Math.max(activeBuildCount - 1, 0);
        });
      for (const warning of filterWarnings(diagnostics)) {
        this.warn({ message: formatResolvedDiagnostic(warning), ...getLogLocation(warning) });
      }
      const error = toBuildError(diagnostics);
      // Rollup's watcher reads `watchFiles` from the error. Rolldown has no `getWatchFiles()`.
      if (error) this.error(Object.assign(error, { watchFiles: this.getWatchFiles?.() }));
    },
  };
}

/**
 * Concurrent builds may share the session. Vite builds workers separately, and their diagnostics
 * are reported with the main build's.
 */
function isInBuild(build: PluginContext, id: string): boolean {
  return "viteVersion" in build.meta || build.getModuleInfo(id) !== null;
}

/**
 * Rolldown's CLI wraps plugin errors and prints a stack trace. It closes the bundle first, and an
 * error from `closeBundle` is printed instead. API callers of `close()` must not get that error.
 */
async function replaceRolldownCliError(session: PluginSession): Promise<void> {
  if (!ROLLDOWN_COMMAND.test(process.argv[1] ?? "")) return;
  const errors = filterErrors(await session.getDiagnostics());
  if (errors.length > 0) throw createStacklessError(formatReports(errors));
}

/** Stops `vite build` from printing the bundler's wrapper error, its stack and its properties. */
function replaceViteError(builder: ViteBuilder, session: PluginSession): void {
  const { build } = builder;
  builder.build = (environment) =>
    build(environment).catch(async (error) => {
      const causes: { plugin?: string }[] = error.errors ?? [error];
      if (causes.some(({ plugin }) => plugin !== PLUGIN_NAME)) throw error;
      const text = formatReports(filterErrors(await session.getDiagnostics()));
      // Vite 7 prints the stack, and Vite 8 inspects the error.
      throw Object.assign(new Error(text, { cause: error }), {
        stack: text,
        [Symbol.for("nodejs.util.inspect.custom")]: () => text,
      });
    });
}

/** Adds diagnostics to the compilation, because module errors are prefixed by the loader path. */
function reportToCompilation(compiler: Compiler, session: PluginSession): void {
  const toWebpackError = (diagnostic: ResolvedDiagnostic): Error =>
    Object.assign(new compiler.webpack.WebpackError(formatResolvedDiagnostic(diagnostic)), {
      stack: "",
      hideStack: true,
    });

  compiler.hooks.thisCompilation.tap(PLUGIN_NAME, (compilation) => {
    session.clearDiagnostics();
    compilation.hooks.finishModules.tapPromise(PLUGIN_NAME, async () => {
      const diagnostics = await session.getDiagnostics();
      compilation.errors.push(...filterErrors(diagnostics).map(toWebpackError));
      compilation.warnings.push(...filterWarnings(diagnostics).map(toWebpackError));
    });
  });
}
