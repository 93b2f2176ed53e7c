/**
 * Loads source files as JS modules. A file with errors still loads, so that the build continues and
 * collects all diagnostics.
 *
 * unplugin's portable `load` hook cannot tell how a file was imported in webpack, Rspack or
 * esbuild, so each bundler family has its own hook.
 */

import type { PluginBuild } from "esbuild";
import type { UnpluginOptions } from "unplugin";
import type { Compiler, LoaderContext } from "webpack";
import { isSourceFile } from "../compiler/source-kinds.ts";
import type { Project } from "../project/project.ts";
import {
  addEmptySourceMap,
  type Framework,
  getLoaderContext,
  isWebpackLike,
  type RollupHooks,
  shareRollupHooks,
  shareWebpackHook,
} from "./bundlers.ts";
import { addLoaderDependencies, addWatchFiles } from "./dependencies.ts";
import type { BundlerHost } from "./host.ts";
import {
  MODULE_QUERY,
  parseModuleId,
  SCENE_PATH,
  SCRIPT_ID,
  SOURCE_ID,
  SOURCE_PATH,
  SOURCE_RESOURCE,
} from "./ids.ts";
import { toEsbuildResult } from "./messages.ts";
import type { PluginSession } from "./session.ts";
import { ESBUILD_HOST, ROLLUP_HOST, VITE_HOST, WEBPACK_HOST } from "./textures.ts";

const HOT_WEBPACK_HOST: BundlerHost = { ...WEBPACK_HOST, hot: "import.meta.webpackHot" };

const WEBPACK_MODULE_TYPE = "javascript/auto";

export function createSourcePlugin(session: PluginSession, framework: Framework): UnpluginOptions {
  const rollupHost = framework === "vite" ? VITE_HOST : ROLLUP_HOST;
  return {
    name: "shaderkiln:sources",
    ...shareRollupHooks({ load: createLoadHook(session, rollupHost) }),
    ...(isWebpackLike(framework) && createLoaderHooks(session)),
    esbuild: { setup: (build) => loadSources(build, session) },
  };
}

function createLoadHook(session: PluginSession, host: BundlerHost): RollupHooks["load"] {
  return {
    filter: { id: SCRIPT_ID },
    async handler(id) {
      const module = await session.loadModule(id, host);
      addWatchFiles(this, module, session.root);
      const isScene = SCENE_PATH.test(parseModuleId(id).path);
      return { ...addEmptySourceMap(module.code), moduleSideEffects: isScene || null };
    },
  };
}

/**
 * For `transform`, unplugin adds a loader and leaves the module type to `addModuleRules`. For
 * `load`, it would also set the type of `?raw` and `new URL()` imports.
 */
function createLoaderHooks(session: PluginSession): Partial<UnpluginOptions> {
  return {
    ...shareWebpackHook((compiler) => addModuleRules(compiler, session)),
    // Runs last, so that it overrides any project loader for WGSL or JSON.
    enforce: "post",
    transform: {
      filter: { id: SOURCE_RESOURCE },
      async handler() {
        const loader = getLoaderContext(this) as LoaderContext<unknown>;
        // The target of `new URL()` is an asset module, and keeps its text.
        if (loader._module?.type !== WEBPACK_MODULE_TYPE) return null;
        const id = loader.resourcePath + loader.resourceQuery;
        if (!(await isCompiled(id, session))) return null;
        const module = await session.loadModule(id, loader.hot ? HOT_WEBPACK_HOST : WEBPACK_HOST);
        addLoaderDependencies(loader, module);
        return module.code;
      },
    },
  };
}

/** Emitted modules add the query, so a file that a source references is always compiled. */
async function isCompiled(id: string, session: PluginSession): Promise<boolean> {
  return parseModuleId(id).query !== "" || (await session.project).isSource(id);
}

/** The rules are appended, so that they take precedence over the project's. */
function addModuleRules({ options, hooks }: Compiler, session: PluginSession): void {
  // A rule's condition is synchronous, so the project is opened before each build.
  let project: Project | undefined;
  for (const hook of [hooks.beforeRun, hooks.watchRun]) {
    hook.tapPromise("shaderkiln", async () => {
      session.resetProject();
      project = await session.project;
    });
  }
  const isSource = (path: string): boolean => project?.isSource(path) ?? isSourceFile(path);
  const moduleRule = { dependency: { not: "url" }, type: WEBPACK_MODULE_TYPE };
  options.module.rules.push(
    { ...moduleRule, test: SOURCE_PATH, resourceQuery: { and: [MODULE_QUERY, /./] } },
    { ...moduleRule, test: { and: [SOURCE_PATH, isSource] }, resourceQuery: MODULE_QUERY },
    { test: SCENE_PATH, sideEffects: true },
  );
}

function loadSources(build: PluginBuild, session: PluginSession): void {
  build.onLoad({ filter: SOURCE_PATH, namespace: "file" }, async (file) => {
    const id = file.path + file.suffix;
    const { type = "json" } = file.with;
    if (!SOURCE_ID.test(id) || type !== "json" || !(await isCompiled(id, session)))
      return undefined;
    const module = await session.loadModule(id, ESBUILD_HOST);
    return { ...toEsbuildResult(module, session), contents: module.code, loader: "js" };
  });
}
