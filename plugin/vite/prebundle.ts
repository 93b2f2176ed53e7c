/** Externalizes source files from pre-bundled dependencies, so the dev server loads them. */

import type { Plugin as EsbuildPlugin } from "esbuild";
import type { DepOptimizationOptions, Plugin } from "vite";
import { toForwardSlashes } from "../../project/file-system/path-strings.ts";
import { filterErrors, formatResolvedDiagnostic } from "../../project/resolved-diagnostics.ts";
import { MAY_SET_CONSTANTS, SCRIPT_PATH } from "../../project/templates/filter.ts";
import { emitReexport } from "../emit/module.ts";
import {
  getDefaultModuleId,
  parseConstantsQuery,
  parseModuleId,
  SCRIPT_ID,
  SOURCE_ID,
  SOURCE_PATH,
  toConstantsQuery,
  toScriptId,
} from "../ids.ts";
import type { PluginSession } from "../session.ts";

const PLUGIN_NAME = "shaderkiln:prebundle";

/** Vite 8 pre-bundles with Rolldown, and Vite 7 with esbuild. */
export function externalizeSources(
  session: PluginSession,
  usesRolldown: boolean,
): DepOptimizationOptions {
  return usesRolldown
    ? { rolldownOptions: { plugins: [createRolldownPlugin(session)] } }
    : { esbuildOptions: { plugins: [createEsbuildPlugin(session)] } };
}

/** Returns the code that replaces the file at `path`, or `undefined` if it is no source. */
async function loadSource(
  session: PluginSession,
  path: string,
  query: string,
): Promise<string | undefined> {
  const project = await session.project;
  if (query ? !parseConstantsQuery(query) : !project.isSource(path)) return undefined;
  const id = getDefaultModuleId(toForwardSlashes(path), project);
  return emitReexport(toScriptId(query ? { ...id, query } : id));
}

function createRolldownPlugin(session: PluginSession): Plugin {
  return {
    name: PLUGIN_NAME,
    // Rolldown passes no import attributes to plugins, so constants must be in the query.
    transform: {
      filter: { id: SCRIPT_PATH, code: MAY_SET_CONSTANTS },
      async handler(code, path) {
        const script = await session.transformScript(code, path);
        const [error] = filterErrors(script?.diagnostics ?? []);
        if (error) this.error(formatResolvedDiagnostic(error));
        return script && { code: script.code, map: script.map };
      },
    },
    load: {
      filter: { id: SOURCE_ID },
      async handler(id) {
        const { path, query } = parseModuleId(id);
        const code = await loadSource(session, path, query);
        return code ? { code, moduleType: "js" } : null;
      },
    },
    resolveId: { filter: { id: SCRIPT_ID }, handler: (id) => ({ id, external: "absolute" }) },
  };
}

function createEsbuildPlugin(session: PluginSession): EsbuildPlugin {
  return {
    name: PLUGIN_NAME,
    setup(build) {
      build.onLoad({ filter: SOURCE_PATH }, async ({ path, suffix, with: attributes }) => {
        const hasConstants = Object.keys(attributes).length > 0 && !("type" in attributes);
        const query = hasConstants ? toConstantsQuery(attributes) : suffix;
        const contents = await loadSource(session, path, query);
        return contents ? { contents, loader: "js" } : undefined;
      });
      build.onResolve({ filter: SCRIPT_ID }, ({ path }) => ({ path, external: true }));
    },
  };
}
