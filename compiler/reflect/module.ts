/** Unsandboxed validation and record creation, shared by programs, raw materials and passes. */

import type { Chunk } from "../../format/chunk.ts";
import { hashText } from "../../format/hash.ts";
import { MODULE_CHUNK, type ModuleRecord } from "../../format/module.ts";
import { RECORD_VERSIONS } from "../../format/versions.ts";
import type { DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import { loadImports } from "../imports/load.ts";
import { UNSANDBOXED_RULES } from "../imports/rules.ts";
import type { FileResolver } from "../options.ts";
import { getAssetName } from "../paths.ts";
import { isInPrelude } from "../prelude/prelude.ts";
import { findLinkableChunks, findSharedCode } from "../record/shared.ts";
import { serializeRecord } from "../record/store.ts";
import { checkPortability } from "../wgsl/analysis/portability.ts";
import type { Directive, ModuleDeclaration, WgslModule } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { PREDECLARED } from "../wgsl/check/predeclared.ts";
import { printDeclarations, printDirectives } from "../wgsl/print/print.ts";
import { validateModule } from "../wgsl/validate.ts";
import { checkWorkgroup } from "./limits.ts";
import * as messages from "./messages.ts";
import { resolveOverrides } from "./overrides.ts";
import { findStageEntryPoints, type StageEntryPoints } from "./stages.ts";

/** An identifier in minified WGSL, other than a member, attribute or parameter name. */
const NAME_REFERENCE = /(?<![\w.@])\w+(?![\w:])/g;

/** Validates `module` and returns its entry points, or `undefined` if it has an error. */
export function checkModule(
  module: WgslModule,
  parentEnvironment: CheckerEnvironment,
  files: FileResolver | undefined,
  collector: DiagnosticCollector,
): StageEntryPoints | undefined {
  const { report } = collector;
  const environment = loadImports(module, parentEnvironment, files, report, UNSANDBOXED_RULES);
  if (collector.hasErrors()) return undefined;
  validateModule(module, report, environment);
  if (collector.hasErrors()) return undefined;
  checkExtensions(module, report);
  checkPortability(module, report);
  const resolvedModule = resolveOverrides(module, environment, report);
  const stages = findStageEntryPoints(module, report);
  if (collector.hasErrors()) return undefined;
  const { compute } = findStageEntryPoints(resolvedModule, report);
  if (compute) checkWorkgroup(compute, report);
  return stages;
}

/** `f16` is the only extension that validation accepts, so any `enable` directive enables it. */
function checkExtensions({ directives }: WgslModule, report: DiagnosticCallback): void {
  const enable = directives.find(({ kind }) => kind === "enable");
  if (enable) report(enable, messages.f16RequiresFeature);
}

type Reflection = Omit<ModuleRecord, "versions" | "hash" | "name" | "wrapper" | "code">;

/** The entry points and directives to print, and the declarations that replace the module's own. */
export interface ModuleRewrite {
  readonly stages: StageEntryPoints;
  readonly directives?: readonly Directive[];
  readonly replacements?: ReadonlyMap<ModuleDeclaration, ModuleDeclaration>;
}

export function createModuleRecord(
  module: WgslModule,
  rewrite: ModuleRewrite,
  report: DiagnosticCallback,
  reflection: Reflection,
): ModuleRecord {
  const chunk = printChunk(module, rewrite, isOverride);
  checkOverrideNames(module, rewrite, chunk, report);
  const contents = {
    versions: RECORD_VERSIONS,
    ...reflection,
    wrapper: [],
    code: [[chunk]],
  };
  const hash = hashText(JSON.stringify(serializeRecord(contents)));
  return { name: getAssetName(module.source.file), hash, ...contents };
}

function isOverride({ kind }: ModuleDeclaration): boolean {
  return kind === "override";
}

/**
 * Overrides keep their names, because pipeline `constants` refer to them. In the linked module, an
 * override must therefore not redeclare a chunk, nor shadow a predeclared name that is in use.
 */
function checkOverrideNames(
  module: WgslModule,
  rewrite: ModuleRewrite,
  chunk: Chunk,
  report: DiagnosticCallback,
): void {
  const names = module.declarations.filter(isOverride).map(({ name }) => name);
  if (names.length === 0) return;
  const linkedChunks = findLinkableChunks(chunk.uses);
  const usedNames = new Set(linkedChunks.map(({ name }) => name));
  if (names.some(({ text }) => PREDECLARED.has(text))) {
    // With the overrides renamed, a predeclared name in the code has its predeclared meaning.
    const renamedChunk = printChunk(module, rewrite, () => false);
    for (const name of findPredeclaredNames([renamedChunk, ...linkedChunks])) usedNames.add(name);
  }
  for (const name of names) {
    if (usedNames.has(name.text)) report(name, messages.overrideNameConflict(name.text));
  }
}

/** Returns the predeclared names in minified code whose own declarations are all renamed. */
export function findPredeclaredNames(fragments: readonly { readonly code: string }[]): Set<string> {
  const names = fragments.flatMap(({ code }) => code.match(NAME_REFERENCE) ?? []);
  return new Set(names.filter((name) => PREDECLARED.has(name)));
}

/** Entry points may be renamed: a pipeline can omit `entryPoint` when a stage has only one. */
function printChunk(
  module: WgslModule,
  { stages, directives = module.directives, replacements }: ModuleRewrite,
  shouldPreserveName: (declaration: ModuleDeclaration) => boolean,
): Chunk {
  const { vertex, fragment, compute } = stages;
  const entries = [vertex, fragment, compute].filter((entry) => entry !== undefined);
  const overrides = module.declarations.filter(isOverride);
  const printed = printDeclarations([...entries, ...overrides], {
    isForeign: isInPrelude,
    shouldPreserveName,
    replacements,
  });
  const reachable = new Set([...entries, ...printed.flatMap(({ uses }) => [...uses])]);
  return {
    name: MODULE_CHUNK,
    code: printDirectives(directives) + printed.map(({ code }) => code).join(""),
    uses: [...reachable].filter(isInPrelude).map(({ name }) => findSharedCode(name.text) as Chunk),
  };
}
