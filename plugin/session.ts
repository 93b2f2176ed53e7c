/** The state of one plugin instance: builds modules by id and records their diagnostics. */

import { existsSync } from "node:fs";
import { normalize } from "node:path";
import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import type { ModuleVariant } from "../compiler/modules/compile-module.ts";
import { collectDependencies, collectDiagnostics, type SourceBuild } from "../project/build.ts";
import type { ProjectConfig } from "../project/config.ts";
import { hasGlobals } from "../project/globals.ts";
import { openProject, type Project } from "../project/project.ts";
import {
  dedupeDiagnostics,
  filterErrors,
  formatResolvedDiagnostic,
  type ResolvedDiagnostic,
  resolveDiagnostic,
} from "../project/resolved-diagnostics.ts";
import { MAY_SET_CONSTANTS, mayHaveTemplates } from "../project/templates/filter.ts";
import { emitErrorModule, emitModule } from "./emit/module.ts";
import type { CompiledScript } from "./emit/script.ts";
import { GlobalsTracker } from "./globals.ts";
import type { BundlerHost } from "./host.ts";
import {
  FAMILY_QUERY,
  getDefaultModuleId,
  type ModuleId,
  parseConstantsQuery,
  parseModuleId,
  SOURCE_PATH,
} from "./ids.ts";
import { LastGoodCache } from "./last-good.ts";
import { TypeFileWriter } from "./type-files.ts";
import { ChangeMonitor, type MonitorOptions } from "./watch/monitor.ts";
import { TriggerFile } from "./watch/trigger.ts";

/** The result of building a module from the current contents of its files. */
export interface ModuleBuildResult {
  /** Absent when `diagnostics` contains an error. */
  readonly code: string | undefined;
  /** From the module's file, its dependencies, its blockers and the config. */
  readonly diagnostics: readonly ResolvedDiagnostic[];
  /** The paths to watch. Some may not exist yet. */
  readonly dependencies: readonly string[];
  /** Whether the module must be loaded in each build, to be compared with the other shaders. */
  readonly hasGlobals?: boolean;
}

interface LoadedModule extends ModuleBuildResult {
  readonly code: string;
  /** False if the file has never built successfully, in which case `code` only throws. */
  readonly isRunnable: boolean;
}

export interface TransformedScript extends CompiledScript {
  readonly diagnostics: readonly ResolvedDiagnostic[];
}

export class PluginSession {
  /** The bundler's root directory. Bundlers with a root option set it before the first build. */
  root: string = process.cwd();
  readonly typeFiles: TypeFileWriter = new TypeFileWriter();
  readonly trigger: TriggerFile = new TriggerFile();

  readonly #options: ProjectConfig | undefined;
  #project: Promise<Project> | undefined;
  /** Keyed by module id. Modules without diagnostics have no entry. */
  readonly #diagnosticsById = new Map<string, readonly ResolvedDiagnostic[]>();
  /** The formatted diagnostics that `takeUnreported` has returned. */
  readonly #reportedDiagnostics = new Set<string>();
  readonly #lastGood = new LastGoodCache();
  readonly #globals = new GlobalsTracker();
  readonly #monitors = new Set<ChangeMonitor>();
  /** The project has read no file before this time, in milliseconds since the epoch. */
  #resetAtMs = Date.now();

  constructor(options: ProjectConfig | undefined) {
    this.#options = options;
  }

  get project(): Promise<Project> {
    this.#project ??= openProject(this.root, this.#options).then((project) => {
      project.cache?.enableJournal();
      return project;
    });
    return this.#project;
  }

  /**
   * Discards all file state, because not every bundler reports what changed between builds. The
   * project's cache keeps this inexpensive.
   */
  resetProject(): void {
    this.#project = undefined;
    this.#resetAtMs = Date.now();
    this.#lastGood.clearBlockers();
  }

  /** Returns a monitor of the files of each module that is built until `closeMonitor`. */
  openMonitor(options: MonitorOptions): ChangeMonitor {
    const monitor = new ChangeMonitor({
      ...options,
      onMissedChanges: (paths) => {
        for (const path of paths) if (!existsSync(path)) void this.handleRemoval(path);
        options.onMissedChanges(paths);
      },
    });
    this.#monitors.add(monitor);
    return monitor;
  }

  closeMonitor(monitor: ChangeMonitor | undefined): void {
    if (!monitor) return;
    monitor.close();
    this.#monitors.delete(monitor);
    if (this.#monitors.size === 0) this.trigger.remove();
  }

  clearDiagnostics(): void {
    this.#diagnosticsById.clear();
    this.#globals.clear();
    this.#reportedDiagnostics.clear();
  }

  /** For dev servers, which report every change. Returns the paths of the invalidated sources. */
  async invalidate(path: string): Promise<string[]> {
    const project = await this.project;
    const stalePaths = project.invalidate(path);
    this.#lastGood.clearBlockers();
    if (project.configPaths.includes(path)) this.resetProject();
    return stalePaths;
  }

  /** Removes the type file of the deleted source at `path`. */
  async handleRemoval(path: string): Promise<void> {
    if (SOURCE_PATH.test(path)) this.typeFiles.update(await this.project, path);
  }

  async loadModule(id: string, host: BundlerHost): Promise<LoadedModule> {
    const project = await this.project;
    const moduleId = parseModuleId(id);
    const path = normalize(moduleId.path);
    const build = await project.build(moduleId.stock ?? path, getVariant(moduleId, project, host));
    // Every shader loads as `?family`, including one that only materials import.
    if (build.kind === "module") this.typeFiles.write(project, build);
    else if (build.kind !== "shader" || moduleId.query === FAMILY_QUERY)
      this.typeFiles.update(project, path);

    const result = this.#buildModule(id, build, project, host);
    if (host.hot && result.code) this.#lastGood.setCode(id, result.code, build, project);
    const code = result.code ?? this.#lastGood.getCode(id);
    return { ...result, code: code ?? emitErrorModule(build), isRunnable: code !== undefined };
  }

  /** Builds the module without its fallback surface: fast, and enough to detect a change. */
  async emitWithoutFallback(id: string, host: BundlerHost): Promise<ModuleBuildResult> {
    const project = await this.project;
    const moduleId = parseModuleId(id);
    const build = project.check(
      moduleId.stock ?? moduleId.path,
      getVariant(moduleId, project, host),
    );
    return this.#buildModule(id, omitFallbackSurface(build), project, host);
  }

  /** Compiles the `wgsl` templates and import constants in `code`. Returns `undefined` if there are none. */
  async transformScript(
    code: string,
    path: string,
    id: string = path,
  ): Promise<TransformedScript | undefined> {
    if (!mayHaveTemplates(code) && !MAY_SET_CONSTANTS.test(code)) return undefined;
    // Imported lazily: most projects have no templates and do not need the JavaScript parser.
    const { rewriteScript } = await import("./emit/script.ts");
    const project = await this.project;
    const script = rewriteScript(code, normalize(path), project);
    if (script) this.#trackFiles([normalize(path), ...script.dependencies]);
    return (
      script && {
        ...script,
        diagnostics: this.#recordDiagnostics(id, project, script.compilerDiagnostics),
      }
    );
  }

  /** Returns the diagnostics of the config and of each loaded module that passes `isInBuild`. */
  async getDiagnostics(
    isInBuild: (id: string) => boolean = () => true,
  ): Promise<ResolvedDiagnostic[]> {
    const project = await this.project;
    const diagnostics = [
      ...project.diagnostics.map((diagnostic) => resolveDiagnostic(diagnostic, project)),
      ...[...this.#diagnosticsById].flatMap(([id, moduleDiagnostics]) =>
        isInBuild(id) ? moduleDiagnostics : [],
      ),
    ];
    // Module load order varies. The sort is stable, so each file's diagnostics stay in order.
    return dedupeDiagnostics(diagnostics).sort((a, b) => a.path.localeCompare(b.path, "en"));
  }

  /** Returns those of `diagnostics` that no call has returned since `clearDiagnostics`. */
  takeUnreported(diagnostics: readonly ResolvedDiagnostic[]): ResolvedDiagnostic[] {
    const reported = this.#reportedDiagnostics;
    const unreported = diagnostics.filter(
      (diagnostic) => !reported.has(formatResolvedDiagnostic(diagnostic)),
    );
    for (const diagnostic of unreported) reported.add(formatResolvedDiagnostic(diagnostic));
    return unreported;
  }

  #buildModule(
    id: string,
    build: SourceBuild,
    project: Project,
    host: BundlerHost,
  ): ModuleBuildResult {
    const builds = [build, ...(host.hot ? this.#lastGood.getBlockers(build, project) : [])];
    const globals = this.#globals.checkShader(id, build, project, host);
    const diagnostics = this.#recordDiagnostics(id, project, [
      ...project.diagnostics,
      ...collectDiagnostics(builds),
      ...globals.diagnostics,
    ]);
    const hasErrors = filterErrors(diagnostics).length > 0;
    const dependencies = [
      ...project.configPaths,
      ...builds.flatMap(collectDependencies),
      ...globals.dependencies,
    ];
    this.#trackFiles(dependencies);
    return {
      code: hasErrors ? undefined : emitModule(build, parseModuleId(id), project, host),
      diagnostics,
      dependencies,
      hasGlobals: hasGlobals(build),
    };
  }

  #trackFiles(paths: readonly string[]): void {
    for (const monitor of this.#monitors) monitor.trackFiles(paths, this.#resetAtMs);
  }

  #recordDiagnostics(
    id: string,
    project: Project,
    diagnostics: readonly Diagnostic[],
  ): ResolvedDiagnostic[] {
    const resolvedDiagnostics = diagnostics.map((diagnostic) =>
      resolveDiagnostic(diagnostic, project),
    );
    if (resolvedDiagnostics.length > 0) this.#diagnosticsById.set(id, resolvedDiagnostics);
    else this.#diagnosticsById.delete(id);
    return resolvedDiagnostics;
  }
}

/** Returns `undefined` unless the id refers to a plain WGSL module. */
function getVariant(
  { path, query }: ModuleId,
  project: Project,
  { hot }: BundlerHost,
): ModuleVariant | undefined {
  const importConstants = parseConstantsQuery(query || getDefaultModuleId(path, project).query);
  return importConstants && { importConstants, positions: hot !== undefined };
}

function omitFallbackSurface(build: SourceBuild): SourceBuild {
  if (!build.output || (build.kind !== "shader" && build.kind !== "material")) return build;
  const record = { ...build.output.record, standIn: undefined };
  return { ...build, output: { ...build.output, record } } as SourceBuild;
}
