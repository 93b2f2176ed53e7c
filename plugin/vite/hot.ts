/** HMR for client modules. A file change updates only the modules whose code changed. */

import { normalize } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { DevEnvironment, EnvironmentModuleNode, HotUpdateOptions, ViteDevServer } from "vite";
import { getSourceKind } from "../../compiler/source-kinds.ts";
import type { Project } from "../../project/project.ts";
import { filterErrors } from "../../project/resolved-diagnostics.ts";
import type { BundlerHost } from "../host.ts";
import { parseModuleId } from "../ids.ts";
import type { ModuleBuildResult, PluginSession } from "../session.ts";
import { VITE_HOST } from "../textures.ts";
import { ErrorOverlay } from "./overlay.ts";
import type { TerminalReporter } from "./terminal.ts";
import { scheduleBackgroundTask, watchFiles } from "./watch.ts";

export const HOT_VITE_HOST: BundlerHost = {
  ...VITE_HOST,
  hot: "import.meta.hot",
  getFallbackEventName,
};

export class HmrController {
  readonly #session: PluginSession;
  readonly #server: ViteDevServer;
  readonly #terminal: TerminalReporter;
  readonly #overlay: ErrorOverlay;
  /** The last valid code, without the fallback surface, of each served module. Keyed by id. */
  readonly #lastCodeById = new Map<string, string | undefined>();
  /** The ids that threw on import. Fixing one requires a full reload, as the app never started. */
  readonly #failedIds = new Set<string>();
  /** The ids requested by a computed URL, which have no importer in Vite's module graph. */
  readonly #entryIds = new Set<string>();
  /** The modules whose shaders declare globals, and are therefore compared with each other. */
  readonly #globalsIds = new Set<string>();
  /** The edited modules that Vite has not transformed again, so its graph has their old imports. */
  readonly #editedIds = new Set<string>();
  /** Those of `#globalsIds` whose last import an edit has removed. */
  readonly #prunedIds = new Set<string>();
  readonly #host: BundlerHost = { ...HOT_VITE_HOST, isPruned: (id) => this.#prunedIds.has(id) };

  constructor(session: PluginSession, server: ViteDevServer, terminal: TerminalReporter) {
    this.#session = session;
    this.#server = server;
    this.#terminal = terminal;
    this.#overlay = new ErrorOverlay(server.ws, (id) => this.#isImported(id));
  }

  async load(id: string): Promise<string> {
    // Vite adds a module to its graph during import analysis, or otherwise after this hook.
    if (!this.#server.environments.client.moduleGraph.getModuleById(id)) this.#entryIds.add(id);
    const { code, isRunnable } = await this.#session.loadModule(id, this.#host);
    if (!isRunnable) this.#failedIds.add(id);
    await this.#refreshModule(id);
    return this.#overlay.emitPreamble(id) + code;
  }

  /** Filters `modules`, which Vite associates with `file`, to those that need an HMR update. */
  async update({ file, modules }: HotUpdateOptions): Promise<EnvironmentModuleNode[] | undefined> {
    for (const { id } of modules) if (id) this.#editedIds.add(id);
    const pluginModules = modules.filter((node) => this.#isPluginModule(node));
    // The client removes the overlay on any update.
    this.#overlay.refresh();
    if (pluginModules.length === 0) return undefined;

    const { client } = this.#server.environments;
    const changedModules: EnvironmentModuleNode[] = [];
    const unchangedPaths: string[] = [];
    let needsReload = false;
    for (const node of pluginModules) {
      const id = node.id as string;
      const previousCode = this.#lastCodeById.get(id);
      const { code } = await this.#refreshModule(id);
      // Vite invalidates modules when a file changes, but not when it is created or deleted.
      client.moduleGraph.invalidateModule(node);
      if (code === undefined) continue;
      if (this.#failedIds.delete(id)) needsReload = true;
      if (code === previousCode) unchangedPaths.push(parseModuleId(id).path);
      else changedModules.push(node);
    }
    if (needsReload) {
      client.hot.send({ type: "full-reload" });
      return [];
    }
    scheduleBackgroundTask(client.logger, async () =>
      sendFallbackSurfaces(client, await this.#session.project, unchangedPaths),
    );
    // Skip Vite's update for an image: the emitted code has its digest, and changes if it is valid.
    const otherModules = modules.filter(
      (node) => !this.#isPluginModule(node) && !this.#hasOnlyPluginImporters(node, file),
    );
    return [...changedModules, ...otherModules];
  }

  /**
   * Call after Vite has analyzed the imports of `id`. A shader that is no longer imported, or is
   * imported again, is handled as a changed file, which rebuilds the modules that conflict with it.
   */
  updatePrunedShaders(id: string): void {
    if (!this.#editedIds.delete(id) && this.#prunedIds.size === 0) return;
    for (const shaderId of this.#globalsIds) {
      const wasPruned = this.#prunedIds.has(shaderId);
      if (this.#isImported(shaderId) !== wasPruned) continue;
      if (wasPruned) this.#prunedIds.delete(shaderId);
      else this.#prunedIds.add(shaderId);
      this.#server.watcher.emit("change", normalize(parseModuleId(shaderId).path));
    }
  }

  /** Rebuilds the module `id`, records its code, reports its diagnostics and watches its files. */
  async #refreshModule(id: string): Promise<ModuleBuildResult> {
    const result = await this.#session.emitWithoutFallback(id, this.#host);
    if (result.hasGlobals) this.#globalsIds.add(id);
    await watchFiles(this.#server, this.#server.environments.client, id, result.dependencies);
    this.#lastCodeById.set(id, result.code ?? this.#lastCodeById.get(id));
    this.#terminal.set(id, result.diagnostics);
    this.#overlay.set(id, filterErrors(result.diagnostics));
    return result;
  }

  #isPluginModule({ id }: EnvironmentModuleNode): boolean {
    return id !== null && this.#lastCodeById.has(id);
  }

  /** Whether a page reaches `id` through imports. Vite's graph retains modules of deleted files. */
  #isImported(id: string): boolean {
    if (this.#entryIds.has(id)) return true;
    const node = this.#server.environments.client.moduleGraph.getModuleById(id);
    return [...(node?.importers ?? [])].some(
      (importer) => !this.#isPluginModule(importer) || this.#isImported(importer.id as string),
    );
  }

  /** Whether `node` is a module of `file` that only plugin modules or those of `file` import. */
  #hasOnlyPluginImporters(node: EnvironmentModuleNode, file: string): boolean {
    const isPluginOrSameFileModule = (importer: EnvironmentModuleNode): boolean =>
      importer.file === file || this.#isPluginModule(importer);
    return node.file === file && [...node.importers].every(isPluginOrSameFileModule);
  }
}

function getFallbackEventName(shader: string): string {
  return `shaderkiln:fallbacks:${shader}`;
}

/**
 * Sends the fallback surfaces of the materials in `paths`, which are all that a shader edit changes
 * in them. One message per shader lets the client fetch a single module for the edit.
 */
async function sendFallbackSurfaces(
  { hot }: DevEnvironment,
  project: Project,
  paths: readonly string[],
): Promise<void> {
  const byShader = new Map<string, unknown[]>();
  for (const path of paths.filter((candidate) => getSourceKind(candidate) === "material")) {
    // Yield to the client's requests, because a shader can have thousands of materials.
    await setImmediate();
    const { kind, name, output } = await project.build(path);
    if (kind !== "material" || !output) continue;
    const fallbacks = byShader.get(output.shader) ?? [];
    fallbacks.push([name, output.record.standIn]);
    byShader.set(output.shader, fallbacks);
  }
  for (const [shader, fallbacks] of byShader) hot.send(getFallbackEventName(shader), fallbacks);
}
