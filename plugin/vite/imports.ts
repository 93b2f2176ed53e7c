/** Makes the dev server treat imports as a build does. */

import { join } from "node:path";
import type { Plugin } from "vite";
import { ANY_ID, INDIRECT_SPECIFIER } from "../ids.ts";
import { createResolveHook } from "../resolve.ts";
import type { PluginSession } from "../session.ts";

/** The options of `import("./x.material.json", { with: { type: "json" } })`. */
const JSON_OPTIONS =
  /(?<=\.(?:material|scene)\.json["'`]\s*),\s*\{\s*with:\s*\{\s*type:\s*["']json["'][\s,]*\}[\s,]*\}(?=[\s,]*\))/;

/**
 * Also resolves the specifiers that a build leaves to the redirect plugin. The dev server skips
 * import analysis for `.json` modules, so redirecting does not work there.
 */
export function createDevResolvePlugin(session: PluginSession): Plugin {
  const resolveId = createResolveHook(session, [ANY_ID, INDIRECT_SPECIFIER]) as Plugin["resolveId"];
  return { name: "shaderkiln:resolve", resolveId };
}

/**
 * The dev server strips import attributes only from static imports, and browsers reject JavaScript
 * imported with `type: "json"`. The options are replaced by spaces to preserve source positions.
 */
export function createImportAttributesPlugin(): Plugin {
  return {
    name: "shaderkiln:attributes",
    transform: {
      filter: { code: JSON_OPTIONS },
      handler: (code) => ({
        code: code.replace(new RegExp(JSON_OPTIONS, "g"), (options) => options.replace(/\S/g, " ")),
        map: null,
      }),
    },
  };
}

/**
 * The dev server pre-bundles the app's imports, but not those of an excluded package. The adapter's
 * `three/tsl` would then be a second copy of three.js, whose nodes the renderer cannot build, so
 * the adapter's imports are resolved as if the app imported them.
 */
export function createThreeDedupePlugin(): Plugin {
  /** An app module that imports three.js. In a monorepo, only its package may resolve `three`. */
  let appImporter: string | undefined;
  return {
    name: "shaderkiln:three",
    resolveId: {
      order: "pre",
      filter: { id: /^three\// },
      handler(specifier, importer, options) {
        if (importer && !importer.includes("/node_modules/")) appImporter = importer;
        if (!importer?.includes("/node_modules/shaderkiln/")) return null;
        const effectiveImporter = appImporter ?? join(this.environment.config.root, "index.html");
        return this.resolve(specifier, effectiveImporter, { ...options, skipSelf: true });
      },
    },
  };
}
