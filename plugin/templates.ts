/** Compiles the `wgsl` templates in scripts and components, and the constants of their imports. */

import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { Loader, PluginBuild } from "esbuild";
import type { TransformResult, UnpluginBuildContext, UnpluginOptions } from "unplugin";
import { COMPONENT_PATH, MAY_NEED_REWRITE, SCRIPT_PATH } from "../project/templates/filter.ts";
import {
  type Framework,
  getLoaderContext,
  getPostTransformOrder,
  shareRollupHooks,
} from "./bundlers.ts";
import { watchDependencies } from "./dependencies.ts";
import { toEsbuildResult } from "./messages.ts";
import type { PluginSession, TransformedScript } from "./session.ts";

const SCRIPT_PLUGIN_NAME = "shaderkiln:scripts";

interface TransformOptions {
  /** The Vite command that the plugins run in. */
  readonly apply: "build" | "serve";
  /** Called for each script that has a template. */
  onScript(
    context: UnpluginBuildContext,
    id: string,
    script: TransformedScript,
  ): void | Promise<void>;
}

/** Creates the template plugins for a build, whose diagnostics the report plugin collects. */
export function createTemplatePlugins(
  session: PluginSession,
  framework: Framework,
): UnpluginOptions[] {
  if (framework === "esbuild")
    return [
      { name: SCRIPT_PLUGIN_NAME, esbuild: { setup: (build) => loadScripts(build, session) } },
    ];
  return createTransformPlugins(session, framework, {
    apply: "build",
    onScript: (context, _, script) => watchDependencies(context, script, session.root),
  });
}

/**
 * Transforms scripts before transpilation, and components after their framework compiles them.
 * Rollup and Rolldown sort hooks by `order`, webpack and Rspack by `enforce`, and Vite by both.
 */
export function createTransformPlugins(
  session: PluginSession,
  framework: Framework,
  { apply, onScript }: TransformOptions,
): UnpluginOptions[] {
  async function transformScript(
    this: UnpluginBuildContext,
    code: string,
    id: string,
  ): Promise<(TransformResult & { meta: object }) | null> {
    const path = getLoaderContext(this)?.resourcePath ?? id.replace(/\?.*/, "");
    const script = await session.transformScript(code, path, id);
    if (!script) return null;
    await onScript(this, id, script);
    return { code: script.code, map: script.map, meta: { shaderkiln: { hasTemplates: true } } };
  }
  const scriptHook = {
    order: "pre",
    filter: { id: { include: SCRIPT_PATH, exclude: COMPONENT_PATH }, code: MAY_NEED_REWRITE },
    handler: transformScript,
  };
  const componentHook = {
    order: getPostTransformOrder(framework),
    filter: { id: COMPONENT_PATH, code: MAY_NEED_REWRITE },
    handler: transformScript,
  };
  const { rollup, vite } = shareRollupHooks({
    // Outside watch mode, Rollup's cache does not detect changes to a template's imports.
    shouldTransformCachedModule: ({ meta }) => meta.shaderkiln?.hasTemplates,
  });
  return [
    {
      name: SCRIPT_PLUGIN_NAME,
      enforce: "pre",
      transform: scriptHook,
      rollup,
      // Among Vite's `order: "pre"` hooks, the project's plugin list decides the sequence.
      vite: { ...vite, apply, enforce: undefined },
    },
    { name: "shaderkiln:components", enforce: "post", transform: componentHook, vite: { apply } },
  ];
}

/**
 * esbuild has no transform hook, and unplugin's substitute drops a diagnostic's code frame and
 * hint, so this loads the scripts that contain a template. Only one plugin can load a file, so
 * components are left to their framework's plugin.
 */
function loadScripts(build: PluginBuild, session: PluginSession): void {
  build.onLoad({ filter: SCRIPT_PATH, namespace: "file" }, async ({ path }) => {
    if (COMPONENT_PATH.test(path)) return undefined;
    const script = await session.transformScript(await readFile(path, "utf8"), path);
    if (!script) return undefined;
    const extension = extname(path);
    return {
      ...toEsbuildResult(script, session),
      contents: `${script.code}\n//# sourceMappingURL=${script.map.toUrl()}`,
      loader:
        build.initialOptions.loader?.[extension] ?? (extension.replace(/^\.[cm]?/, "") as Loader),
    };
  });
}
