/** Registers the files whose change or creation must rebuild a module. */

import { existsSync } from "node:fs";
import type { PluginContext } from "rollup";
import type { UnpluginBuildContext } from "unplugin";
import type { LoaderContext } from "webpack";
import { isInside, listAncestors } from "../project/file-system/path-strings.ts";
import { filterErrors } from "../project/resolved-diagnostics.ts";
import { getLoaderContext } from "./bundlers.ts";
import type { ModuleBuildResult } from "./session.ts";

/** For a portable hook. unplugin's `addWatchFile` does not handle a file that is missing. */
export function watchDependencies(
  context: UnpluginBuildContext,
  module: ModuleBuildResult,
  root: string,
): void {
  const loader = getLoaderContext(context);
  if (loader) addLoaderDependencies(loader, module);
  else addWatchFiles(context as PluginContext, module, root);
}

/** For webpack and Rspack. */
export function addLoaderDependencies(
  loader: LoaderContext<unknown>,
  { dependencies, diagnostics, hasGlobals }: ModuleBuildResult,
): void {
  for (const path of dependencies) {
    if (existsSync(path)) loader.addDependency(path);
    else loader.addMissingDependency(path);
  }
  // A cached module skips the loader, so its diagnostics would not be reported again.
  if (diagnostics.length > 0 || hasGlobals) loader.cacheable(false);
}

/** For Rollup, Rolldown and `vite build`. If `module` has errors, some files may not exist yet. */
export function addWatchFiles(
  context: PluginContext,
  module: ModuleBuildResult,
  root: string,
): void {
  const { meta } = context;
  const watchAncestors =
    meta.watchMode && "rolldownVersion" in meta && filterErrors(module.diagnostics).length > 0;
  for (const path of module.dependencies)
    context.addWatchFile(watchAncestors ? getWatchPath(path, root) : path);
}

/**
 * Rolldown cannot watch a missing file, so this returns its nearest existing ancestor, unless that
 * is `root` or above it: there, each build's output would trigger a rebuild.
 */
function getWatchPath(path: string, root: string): string {
  const existing = listAncestors(path).find((ancestor) => existsSync(ancestor)) ?? path;
  return isInside(existing, root) ? path : existing;
}
