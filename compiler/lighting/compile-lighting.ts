/**
 * Compiles a `*.lighting.wgsl` file to a feature that replaces the lighting of all `lit` surfaces.
 * The file defines `light()` and `ambient()` like a stylized shader, under the same sandbox rules.
 */

import type { Chunk, Feature } from "../../format/chunk.ts";
import { capsFor, checkCost } from "../cost/caps.ts";
import { estimateFunctionCost } from "../cost/estimate.ts";
import { addCosts, ZERO_COST } from "../cost/operation-costs.ts";
import { withOverrideHints } from "../cost/overrides.ts";
import {
  type DiagnosticCallback,
  DiagnosticCollector,
  type DiagnosticMessage,
} from "../diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../diagnostics/diagnostic.ts";
import { createSource, type Source } from "../diagnostics/source.ts";
import { rejectHeader } from "../header/reject.ts";
import { parseLibraryHeader } from "../imports/declarations.ts";
import { joinImportedDeclarations, LIBRARY_ENVIRONMENT, loadImports } from "../imports/load.ts";
import { inImporter } from "../imports/messages.ts";
import { getSandboxedRules } from "../imports/rules.ts";
import type { CompileOptions } from "../options.ts";
import {
  addFrameValues,
  CAMERA_MATRICES,
  listFrameValueUses,
  printFrameValue,
} from "../prelude/frame-values.ts";
import {
  getPreludeDeclaration,
  getPreludeTopic,
  isInPrelude,
  isUserCode,
} from "../prelude/prelude.ts";
import { findSharedCode } from "../record/shared.ts";
import { checkSandboxed, checkSourceSize, parseSandboxed } from "../sandbox/check-sandboxed.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { Declaration, FunctionDeclaration } from "../wgsl/ast.ts";
import { printDeclarations } from "../wgsl/print/print.ts";
import { checkSignature } from "../wrapped/entries.ts";
import { checkPixelUniformity } from "../wrapped/uniformity.ts";

export interface LightingResult {
  readonly diagnostics: Diagnostic[];
  /** A feature to add to a pass's `features`. Undefined if there is an error. */
  readonly lighting?: Feature;
}

/** Maps each entry function to the name that the wrapper calls it by. */
const HOOK_NAMES = new Map([
  ["light", "pl_lit_response"],
  ["ambient", "pl_lit_ambient"],
]);

/** Prevents name collisions between the file's helpers and those of the shader it is linked to. */
const HELPER_PREFIX = "pl_lighting";

const MISSING_LIGHT_FUNCTION: DiagnosticMessage = {
  code: "shader-model-mismatch",
  message: "the lighting file has no `fn light`",
  hint: "add `fn light(point: ShadePoint, source: Light) -> vec3f`",
};

const HEADER_NOT_ALLOWED: DiagnosticMessage = {
  code: "shader-header-invalid",
  message: "a lighting file cannot have a header",
  hint: "use constants, or write a `model: stylized` shader, which can have params",
};

/** A deferred pass lights pixels without their entity, and a feature cannot require a capability. */
const valueUnavailable = (name: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `a lighting file cannot read \`${name}\``,
  hint: "it can read `sun`, and the `position`, `near`, `far` and `resolution` of `camera`; a `model: stylized` shader can read the rest",
});

/** A host can supply these by binding the scene's textures, as it does for a screen effect. */
const BINDINGS_BY_SCREEN_READ = new Map([
  ["scene_color", "a color texture at binding 20 and a sampler at binding 21"],
  ["scene_depth", "a `texture_depth_2d` at binding 22"],
]);

const screenReadNeedsBindings = (name: string, bindings: string): DiagnosticMessage => ({
  code: "shader-compile-warning",
  message: `\`${name}\` in a lighting file needs ${bindings} in the pass's group 0`,
  hint: "bind them in each pass that links this file, or write a blended `model: stylized` shader with `//! reads`",
});

export function compileLighting(text: string, options: CompileOptions = {}): LightingResult {
  const collector = new DiagnosticCollector();
  const entries = checkLightingFile(
    createSource(options.file ?? "lighting.wgsl", text),
    options,
    collector,
  );
  const diagnostics = toDiagnostics(collector.all);
  return collector.hasErrors()
    ? { diagnostics }
    : { diagnostics, lighting: printLightingFeature(entries) };
}

/** A lighting file runs for every material, so there is no header for declarations to join. */
function rejectImportedDeclarations(
  source: Source,
  { files }: CompileOptions,
  report: DiagnosticCallback,
): void {
  const header = joinImportedDeclarations(
    source,
    parseLibraryHeader(source, files, report),
    files,
    report,
  );
  for (const { line } of header?.declarationSites.values() ?? [])
    report(line, inImporter(HEADER_NOT_ALLOWED, source.file));
}

/** The pass that links a lighting file may have no scene textures, or may be writing them. */
function checkScreenReads(entries: FunctionDeclaration[], report: DiagnosticCallback): void {
  for (const call of sortCalleesFirst(entries)
    .filter(isUserCode)
    .flatMap(({ calls }) => calls)) {
    const callee = getCallee(call);
    if (!callee || !isInPrelude(callee)) continue;
    const name = callee.name.text;
    const bindings = BINDINGS_BY_SCREEN_READ.get(name);
    if (bindings) report(call.callee, screenReadNeedsBindings(name, bindings));
    else if (getPreludeTopic(name) === "screen") report(call.callee, valueUnavailable(name));
  }
}

/** Returns the entry functions. */
function checkLightingFile(
  source: Source,
  options: CompileOptions,
  collector: DiagnosticCollector,
): FunctionDeclaration[] {
  const report = withOverrideHints(options.overrideGlob ?? source.file, collector.report);
  if (!checkSourceSize(source, report)) return [];
  rejectHeader(source, HEADER_NOT_ALLOWED, report);
  const module = parseSandboxed(source, report);
  if (collector.hasErrors()) return [];
  const settings = { maxLoopIterations: options.maxLoopIterations };
  const rules = getSandboxedRules(settings);
  const environment = loadImports(
    module,
    addFrameValues(LIBRARY_ENVIRONMENT),
    options.files,
    report,
    rules,
  );
  rejectImportedDeclarations(source, options, report);
  checkSandboxed(module, environment, report, settings);
  const entries = module.declarations
    .filter((declaration) => declaration.kind === "function")
    .filter(({ name }) => HOOK_NAMES.has(name.text));
  if (!entries.some(({ name }) => name.text === "light")) {
    report({ source, start: 0, end: 0 }, MISSING_LIGHT_FUNCTION);
  }
  for (const entry of entries) {
    checkSignature(entry, getPreludeDeclaration(entry.name.text) as FunctionDeclaration, report);
  }
  if (collector.hasErrors()) return [];
  for (const { name, node } of listFrameValueUses(entries)) {
    if (name === "model" || CAMERA_MATRICES.includes(name)) report(node, valueUnavailable(name));
  }
  checkScreenReads(entries, report);
  checkPixelUniformity(module, entries, report);
  checkCost(
    entries.map(estimateFunctionCost).reduce(addCosts, ZERO_COST),
    "pixel",
    entries,
    capsFor(options),
    report,
  );
  return entries;
}

/** Prints one chunk per hook, and one chunk with all their helper functions. */
function printLightingFeature(entries: readonly FunctionDeclaration[]): Feature {
  const hooks = entries.map((entry) => ({
    ...entry,
    name: { ...entry.name, text: HOOK_NAMES.get(entry.name.text) as string },
  }));
  const printed = printDeclarations(hooks, {
    isForeign: isInPrelude,
    shouldPreserveName: (declaration) => hooks.some((hook) => hook === declaration),
    prefix: HELPER_PREFIX,
    substituteExternal: (expression, { useDeclaration }) =>
      printFrameValue(expression, useDeclaration),
  });
  const localDeclarations = new Set<Declaration>(printed.map(({ declaration }) => declaration));
  const toChunk = (
    name: string,
    printedDeclarations: typeof printed,
    siblings: string[],
  ): Chunk => {
    const externalDeclarations = new Set(
      printedDeclarations
        .flatMap(({ uses }) => [...uses])
        .filter((use) => !localDeclarations.has(use)),
    );
    const sharedChunks = Array.from(
      externalDeclarations,
      (declaration) => findSharedCode(declaration.name.text) as Chunk,
    );
    return {
      name,
      code: printedDeclarations.map(({ code }) => code).join(""),
      uses: [...siblings, ...sharedChunks],
    };
  };
  return [
    ...hooks.map(({ name }, index) =>
      toChunk(name.text, printed.slice(index, index + 1), [HELPER_PREFIX]),
    ),
    toChunk(HELPER_PREFIX, printed.slice(hooks.length), []),
  ];
}
