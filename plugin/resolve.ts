/** Resolves the imports of source files to the ids that `sources.ts` loads. */

import { basename } from "node:path";
import type { PluginBuild } from "esbuild";
import type { UnpluginOptions } from "unplugin";
import { toForwardSlashes } from "../project/file-system/path-strings.ts";
import { getSourcePath } from "../project/type-files/files.ts";
import {
  addEmptySourceMap,
  type Framework,
  getPostTransformOrder,
  type RollupHooks,
  shareRollupHooks,
} from "./bundlers.ts";
import { emitReexport } from "./emit/module.ts";
import {
  ANY_ID,
  getDefaultModuleId,
  getStockModuleId,
  parseModuleId,
  SCENE_PATH,
  SOURCE_PATH,
  toScriptId,
} from "./ids.ts";
import type { PluginSession } from "./session.ts";
import { isBundledDevContext } from "./vite/bundled.ts";

/** Marks this plugin's `build.resolve()` call, which re-enters esbuild's `onResolve` hook. */
const NESTED_RESOLVE = Symbol();

export function createResolvePlugin(session: PluginSession): UnpluginOptions {
  return {
    name: "shaderkiln:resolve",
    ...shareRollupHooks({ resolveId: createResolveHook(session, [ANY_ID]) }),
    esbuild: { setup: markSceneSideEffects },
  };
}

/**
 * Delegates to the bundler's resolver, so aliases and packages work, and appends `.js` to the id of
 * a source file. `specifiers` filters the imports to resolve.
 */
export function createResolveHook(
  session: PluginSession,
  specifiers: RegExp[],
): RollupHooks["resolveId"] {
  return {
    order: "pre",
    filter: { id: specifiers },
    async handler(specifier, importer, options) {
      // Vite's dependency scan would try to read the `.js` id from disk.
      if ("scan" in options && options.scan) return null;
      const { path, query, stock } = parseModuleId(specifier);
      // Skip other resolvers: a plugin may load the result, and a stock file is not standalone.
      if (stock) return toForwardSlashes(toScriptId(getStockModuleId(stock)));
      // In Vite's bundled dev server, a dynamic import resolves to a proxy of the file.
      const isDynamic = "kind" in options && options.kind === "dynamic-import";
      const resolved = await this.resolve(path, importer, {
        ...options,
        ...(isDynamic && { kind: "import-statement" }),
        skipSelf: true,
      });
      // A plugin that uses TypeScript's module resolution returns the declaration file.
      const file = resolved && !resolved.external ? getSourcePath(resolved.id) : "";
      // Only this plugin writes a query or the `.js` suffix, so the file is then always compiled.
      const isExplicit = path !== specifier;
      const filePath = parseModuleId(file).path;
      if (
        !ANY_ID.test(file) ||
        !(isExplicit || file !== filePath || (await session.project).isSource(file))
      ) {
        // Return the result, so that the bundler does not resolve the specifier again.
        return isExplicit || isDynamic ? null : resolved;
      }
      const id = toScriptId(
        query ? { path: filePath, query } : getDefaultModuleId(filePath, await session.project),
      );
      // Without its proxy, a module that a lazy chunk also imports would run twice.
      if (isDynamic && isBundledDevContext(this))
        return this.resolve(id, importer, { ...options, skipSelf: true });
      // Empty `attributes` make imports with and without `type: "json"` share one module.
      return { id, attributes: {} };
    },
  };
}

/**
 * An alias or a package's `exports` can resolve to a source from a specifier without its suffix.
 * Such a module is replaced by a re-export of the file by name, which the resolve hook matches.
 */
export function createRedirectPlugin(
  session: PluginSession,
  framework: Framework,
): UnpluginOptions {
  const filter = { id: SOURCE_PATH };
  const isSource = async (id: string): Promise<boolean> => (await session.project).isSource(id);
  return {
    name: "shaderkiln:redirect",
    ...shareRollupHooks({
      // `0` is valid as both JSON and JS, so either parser accepts it.
      load: {
        filter,
        handler: async (id) => ((await isSource(id)) ? { code: "0", moduleType: "js" } : null),
      },
      transform: {
        // A JSON plugin's transform must run first.
        order: getPostTransformOrder(framework),
        filter,
        handler: async (_, id) =>
          (await isSource(id)) ? addEmptySourceMap(emitReexport(`./${basename(id)}`)) : null,
      },
    }),
  };
}

/** Marks scene files as having side effects, which esbuild allows only in `onResolve`. */
function markSceneSideEffects(build: PluginBuild): void {
  build.onResolve({ filter: SCENE_PATH }, async ({ path, ...options }) => {
    if (options.pluginData === NESTED_RESOLVE) return undefined;
    const resolved = await build.resolve(path, { ...options, pluginData: NESTED_RESOLVE });
    // On failure, defer to esbuild's resolver, whose error message is more detailed.
    return resolved.errors.length > 0 ? undefined : { ...resolved, sideEffects: true };
  });
}
