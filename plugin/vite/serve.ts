/**
 * Loads modules in the dev server. With HMR, loading a source never fails: a file with errors keeps
 * its last valid code, and the errors go to the terminal and the overlay. In SSR, in tests, in a
 * bundled environment and in scripts with a `wgsl` template, an error fails the import.
 */

import type { PluginContext } from "rollup";
import type { UnpluginOptions } from "unplugin";
import type { DevEnvironment, Plugin, ResolvedConfig, ViteDevServer } from "vite";
import { filterWarnings } from "../../project/resolved-diagnostics.ts";
import { addEmptySourceMap } from "../bundlers.ts";
import { addWatchFiles } from "../dependencies.ts";
import { parseModuleId, SCRIPT_ID } from "../ids.ts";
import { toBuildError } from "../messages.ts";
import type { ModuleBuildResult, PluginSession } from "../session.ts";
import { createTransformPlugins } from "../templates.ts";
import { VITE_HOST } from "../textures.ts";
import { BUNDLED_HOT_HOST, createBundledDevPlugin, isBundled } from "./bundled.ts";
import { HmrController } from "./hot.ts";
import {
  createDevResolvePlugin,
  createImportAttributesPlugin,
  createThreeDedupePlugin,
} from "./imports.ts";
import { TerminalReporter } from "./terminal.ts";
import { createWatchPlugin, watchFiles } from "./watch.ts";

interface DevServerState {
  readonly server: ViteDevServer;
  readonly terminal: TerminalReporter;
  /** Absent when HMR is disabled. */
  readonly hot: HmrController | undefined;
  /** Whether `server.fs` allows serving the file at `path`. */
  isLoadingAllowed(path: string): boolean;
}

/** Vite adds the environment to each hook's context. */
type HookContext = PluginContext & { readonly environment: DevEnvironment };

export function createDevServerPlugins(session: PluginSession): UnpluginOptions[] {
  /** Several servers can share one plugin object, and a restart creates a new server. */
  const servers = new WeakMap<ResolvedConfig, DevServerState>();
  const getServerState = (environment: DevEnvironment): DevServerState =>
    servers.get(environment.getTopLevelConfig()) as DevServerState;

  async function watchAndReport(
    hookContext: object,
    id: string,
    module: ModuleBuildResult,
  ): Promise<void> {
    const context = hookContext as HookContext;
    const { environment } = context;
    const { server, terminal } = getServerState(environment);
    const { dependencies, diagnostics } = module;
    if (isBundled(environment)) {
      addWatchFiles(context, module, session.root);
      context.addWatchFile(session.trigger.ensureFile());
    } else await watchFiles(server, environment, id, dependencies);
    const error = toBuildError(
      isBundled(environment) ? session.takeUnreported(diagnostics) : diagnostics,
    );
    // Without `pluginCode`, Vite would remap the error's location through the source map.
    if (error) context.error(Object.assign(error, { plugin: "shaderkiln", pluginCode: id }));
    terminal.set(id, filterWarnings(diagnostics));
  }

  const sourcePlugin: Plugin = {
    name: "shaderkiln:serve",
    async configureServer(server) {
      // Imported lazily: other bundlers load this file too, and Vite may not be installed.
      const { isFileLoadingAllowed } = await import("vite");
      const terminal = new TerminalReporter(server.config.logger);
      const isHmrEnabled = server.config.server.hmr !== false;
      const hot = isHmrEnabled ? new HmrController(session, server, terminal) : undefined;
      const isLoadingAllowed = (path: string): boolean =>
        isFileLoadingAllowed(server.environments.client.config, path);
      servers.set(server.config, { server, terminal, hot, isLoadingAllowed });
    },
    load: {
      filter: { id: SCRIPT_ID },
      async handler(id) {
        const environment = this.environment as DevEnvironment;
        const isClient = environment.name === "client";
        if (isClient && !isBundled(environment)) {
          const { hot, isLoadingAllowed } = getServerState(environment);
          // Defer to Vite, which does not serve an unimported file outside `server.fs.allow`.
          if (!isLoadingAllowed(id.replace(parseModuleId(id).query, ""))) return null;
          if (hot) return addEmptySourceMap(await hot.load(id));
        }
        const isHot = isClient && getServerState(environment).hot !== undefined;
        const module = await session.loadModule(id, isHot ? BUNDLED_HOT_HOST : VITE_HOST);
        await watchAndReport(this, id, module);
        return addEmptySourceMap(module.code);
      },
    },
    transform: {
      // After Vite's import analysis, which updates the module graph.
      order: "post",
      handler(_, id) {
        const environment = this.environment as DevEnvironment;
        if (environment.name === "client" && !isBundled(environment))
          getServerState(environment).hot?.updatePrunedShaders(id);
      },
    },
    hotUpdate(change) {
      const { environment } = this;
      return environment.name === "client" && !isBundled(environment)
        ? getServerState(environment).hot?.update(change)
        : undefined;
    },
  };
  return [
    ...[
      createWatchPlugin(session),
      createBundledDevPlugin(session),
      createDevResolvePlugin(session),
      sourcePlugin,
    ].map(restrictToDevServer),
    ...createTransformPlugins(session, "vite", { apply: "serve", onScript: watchAndReport }),
    ...[createImportAttributesPlugin(), createThreeDedupePlugin()].map(restrictToDevServer),
  ];
}

function restrictToDevServer(plugin: Plugin): UnpluginOptions {
  return { name: plugin.name, vite: { ...plugin, apply: "serve" } };
}
