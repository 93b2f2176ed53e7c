/**
 * Supports Vite's `experimental.bundledDev`. There, Rolldown owns the module graph and the watcher,
 * and Vite shows the error of a failed update in its overlay while the page keeps running.
 */

import type { Environment, Plugin } from "vite";
import type { BundlerHost } from "../host.ts";
import { SCRIPT_ID } from "../ids.ts";
import type { PluginSession } from "../session.ts";
import { VITE_HOST } from "../textures.ts";

const URL_IMPORT = /\?url$/;

/** Rolldown reloads a shader's materials with it, so fallback surfaces need no HMR event. */
export const BUNDLED_HOT_HOST: BundlerHost = { ...VITE_HOST, hot: "import.meta.hot" };

export function isBundled({ config }: Pick<Environment, "config">): boolean {
  return config.isBundled === true;
}

/** `context` is the `this` of any bundler's hook. */
export function isBundledDevContext(context: object): boolean {
  const { environment } = context as { environment?: Environment };
  return environment?.config.command === "serve" && isBundled(environment);
}

export function createBundledDevPlugin(session: PluginSession): Plugin {
  return {
    name: "shaderkiln:bundled",
    applyToEnvironment: isBundled,
    // Each build and each update reports an error once, however many modules it affects.
    buildStart: () => session.clearDiagnostics(),
    watchChange: () => session.clearDiagnostics(),
    // Rolldown resolves a dynamic import again to create its proxy, and a script id has no file.
    resolveId: { order: "post", filter: { id: SCRIPT_ID }, handler: (id) => id },
    // Vite loads the module of a texture, which the trigger must reload too.
    transform: {
      filter: { id: URL_IMPORT },
      handler() {
        this.addWatchFile(session.trigger.ensureFile());
      },
    },
  };
}
