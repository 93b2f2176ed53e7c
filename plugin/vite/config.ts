/** Configures Vite so that the plugin also handles workers, dependencies and SSR code. */

import { join, resolve } from "node:path";
import { createVitePlugin, type UnpluginOptions } from "unplugin";
import type { Plugin } from "vite";
import { listAncestors } from "../../project/file-system/path-strings.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import { findProjectRoot, readPackageJson } from "../../project/file-system/workspace.ts";
import { SCRIPT_ID } from "../ids.ts";
import type { PluginSession } from "../session.ts";
import { externalizeSources } from "./prebundle.ts";

const PACKAGE_NAME = "shaderkiln";

const UNSUPPORTED_VITE_MESSAGE =
  "shaderkiln needs Vite 7 or later. If a framework depends on an older version, upgrade the " +
  "framework or override its `vite` version in package.json.";

/** Vite builds each worker with its own instances of the plugins from `createWorkerPlugins`. */
export function createConfigPlugin(
  session: PluginSession,
  createWorkerPlugins: () => UnpluginOptions[],
): UnpluginOptions {
  const vite: Partial<Plugin> = {
    config({ root = "" }) {
      return {
        worker: {
          // `apply: "build"` is removed, because a bundled dev server also builds its workers.
          plugins: () =>
            (createVitePlugin(createWorkerPlugins)(undefined) as Plugin[]).map(
              ({ apply: _, ...plugin }) => plugin,
            ),
        },
        resolve: {
          // Sources register with the runtime, so an app must contain exactly one copy of it.
          dedupe: [PACKAGE_NAME],
          // Node cannot import a material, so Vite must process the packages that may import one.
          // Vitest would also externalize the plugin's modules under `node_modules`, which
          // includes every stock family.
          noExternal: [...findDependents(PACKAGE_NAME, resolve(root)), SCRIPT_ID],
        },
      };
    },
    // Set per environment, because only the client inherits top-level `optimizeDeps`.
    configEnvironment() {
      // A framework can install its own Vite, bypassing the peer dependency range. Before Vite 7,
      // this hook has no `this` context.
      if (!this) throw new UserError(UNSUPPORTED_VITE_MESSAGE);
      // If pre-bundled, entries that only emitted code imports are discovered late, which
      // reloads the page.
      return {
        optimizeDeps: {
          exclude: [PACKAGE_NAME],
          ...externalizeSources(session, "rolldownVersion" in this.meta),
        },
      };
    },
    configResolved({ root }) {
      session.root = root;
    },
  };
  return { name: "shaderkiln:config", vite };
}

/** Returns the project's direct dependencies that depend on the package `name`. */
function findDependents(name: string, root: string): string[] {
  const projectRoot = findProjectRoot(root) ?? root;
  return readDependencyNames(projectRoot, "devDependencies").filter((dependency) =>
    listAncestors(projectRoot).some((directory) =>
      readDependencyNames(join(directory, "node_modules", dependency), "peerDependencies").includes(
        name,
      ),
    ),
  );
}

function readDependencyNames(directory: string, extraField: string): string[] {
  const manifest = readPackageJson(directory);
  return ["dependencies", extraField].flatMap((field) => Object.keys(manifest[field] ?? {}));
}
