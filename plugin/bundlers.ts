/**
 * What the bundlers of one family have in common. Rollup, Rolldown and Vite share a plugin API, and
 * so do webpack and Rspack.
 */

import type { Plugin as RollupPlugin } from "rollup";
import type { SupportedFramework, UnpluginBuildContext, UnpluginOptions } from "unplugin";
import type { Compiler, LoaderContext } from "webpack";
import manifest from "../package.json" with { type: "json" };
import type { ProjectConfig } from "../project/config.ts";

export type Framework = SupportedFramework;

export type RollupHooks = Partial<RollupPlugin>;

type RollupKeys = Pick<UnpluginOptions, "rollup" | "rolldown" | "vite">;
type WebpackKeys = Pick<UnpluginOptions, "webpack" | "rspack">;

/** Registers `hooks` with Rollup, Rolldown and `vite build`. The dev server has its own plugins. */
export function shareRollupHooks(hooks: RollupHooks): RollupKeys {
  return { rollup: hooks, rolldown: hooks, vite: { ...hooks, apply: "build" } } as RollupKeys;
}

/**
 * Returns the `order` that runs a transform after those of other plugins. Vite cannot use it:
 * its import analysis runs before `order: "post"` hooks.
 */
export function getPostTransformOrder(framework: Framework): "post" | undefined {
  return framework === "vite" ? undefined : "post";
}

/** Empty `mappings` exclude generated code from source maps. */
export function addEmptySourceMap(code: string): { code: string; map: { mappings: "" } } {
  return { code, map: { mappings: "" } };
}

export function isWebpackLike(framework: Framework): boolean {
  return framework === "webpack" || framework === "rspack";
}

/** Registers `configureCompiler` with webpack and Rspack. */
export function shareWebpackHook(configureCompiler: (compiler: Compiler) => void): WebpackKeys {
  return { webpack: configureCompiler, rspack: configureCompiler as unknown } as WebpackKeys;
}

/** Returns `undefined` outside a webpack or Rspack loader. */
export function getLoaderContext(
  context: UnpluginBuildContext,
): LoaderContext<unknown> | undefined {
  const native = context.getNativeBuildContext?.() as { loaderContext?: unknown } | undefined;
  return native?.loaderContext as LoaderContext<unknown> | undefined;
}

/**
 * Appends a digest of the package version and `options` to each plugin's name, which unplugin uses
 * as its loader's `ident`. The loader files belong to unplugin, so only `ident` can invalidate the
 * persistent cache of webpack and Rspack.
 */
export function addLoaderCacheKey(
  plugins: readonly UnpluginOptions[],
  options: ProjectConfig | undefined,
): UnpluginOptions[] {
  // Not a static import, which would add milliseconds to the start-up of every other bundler.
  const { hash } = process.getBuiltinModule("node:crypto");
  const digest = hash("sha256", JSON.stringify([manifest.version, options])).slice(0, 8);
  return plugins.map((plugin) => ({ ...plugin, name: `${plugin.name}-${digest}` }));
}
