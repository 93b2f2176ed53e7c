/**
 * Compiles plain WGSL with any groups, stages and entry points. There is no header, sandbox or
 * wrapper, and no device limit is checked, because the application requests its own device.
 */

import type { WgslModuleRecord } from "../../format/wgsl-module.ts";
import { DiagnosticCollector, type DiagnosticMessage, isError } from "../diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../diagnostics/diagnostic.ts";
import { createSource, type Source } from "../diagnostics/source.ts";
import { loadImportGraph } from "../imports/load.ts";
import type { FileResolver } from "../options.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import { checkPortability } from "../wgsl/analysis/portability.ts";
import { validateModule } from "../wgsl/validate.ts";
import { findConstantError, type ModuleConstants } from "./constants.ts";
import { linkModule } from "./link.ts";
import * as messages from "./messages.ts";
import { printLinkedModule } from "./print-code.ts";
import { reflectModule } from "./reflect.ts";
import { createModuleEnvironment, getModuleRules, listConstantNames } from "./rules.ts";

/** What can differ between two builds of one file in one project. */
export interface ModuleVariant {
  /** The constants of one import, which take precedence. The module must use each of them. */
  readonly importConstants?: ModuleConstants | undefined;
  /** Whether to add `positions` to the record. */
  readonly positions?: boolean;
}

export interface ModuleOptions extends ModuleVariant {
  /** The file name shown in diagnostics. Imports are resolved against it. */
  readonly file?: string;
  /** If omitted, imports are errors. */
  readonly files?: FileResolver | undefined;
  /** The project's constants. The module need not use them. */
  readonly constants?: ModuleConstants | undefined;
}

export interface ModuleResult {
  readonly diagnostics: Diagnostic[];
  /** Absent if `diagnostics` contains an error. */
  readonly module?: WgslModuleRecord;
}

export function compileModule(text: string, options: ModuleOptions = {}): ModuleResult {
  const collector = new DiagnosticCollector();
  const source = createSource(options.file ?? "module.wgsl", text);
  const module = compileSource(source, options, collector);
  // Another import of the same file may have no error.
  const assignments = Object.entries(options.importConstants ?? {}).map(
    ([name, value]) => `\`${name} = ${value}\``,
  );
  const diagnostics = toDiagnostics(
    collector.all.map((diagnostic) =>
      assignments.length > 0 && isError(diagnostic)
        ? { ...messages.withConstants(diagnostic, assignments), span: diagnostic.span }
        : diagnostic,
    ),
  );
  return module && !collector.hasErrors() ? { diagnostics, module } : { diagnostics };
}

/** Returns the query that identifies a set of constants: empty, or like `?A=1&B=true`. */
export function formatConstantsQuery(constants: ModuleConstants = {}): string {
  const pairs = Object.entries(constants).map(([name, value]) => `${name}=${value}`);
  return pairs.length > 0 ? `?${pairs.sort().join("&")}` : "";
}

function compileSource(
  source: Source,
  options: ModuleOptions,
  collector: DiagnosticCollector,
): WgslModuleRecord | undefined {
  const { report } = collector;
  const { files, importConstants = {} } = options;
  const start = { source, start: 0, end: 0 };
  const constants = readConstants({ ...options.constants, ...importConstants }, (message) =>
    report(start, message),
  );
  const rules = getModuleRules(constants);
  const root = rules.parse(source, report);
  if (!root) return undefined;
  const imported = loadImportGraph(root, PRELUDE_ENVIRONMENT, files, report, rules);
  const environment = createModuleEnvironment(root, constants, imported.environment);
  validateModule(root, report, environment);
  if (Object.keys(importConstants).length > 0 && root.errorRanges.length === 0) {
    const knownNames = new Set([root, ...imported.libraries].flatMap(listConstantNames));
    for (const name of Object.keys(importConstants))
      if (!knownNames.has(name)) report(start, messages.unknownConstant(name, knownNames));
  }
  if (collector.hasErrors()) return undefined;

  const linked = linkModule(root, imported.libraries, environment, report);
  checkPortability({ ...root, ...linked }, report);
  if (collector.hasErrors()) return undefined;
  return {
    name: source.file + formatConstantsQuery(importConstants),
    ...printLinkedModule(linked, options.positions ?? false, report),
    ...reflectModule(linked),
  };
}

/** Returns the text of each valid constant, by name. */
function readConstants(
  constants: ModuleConstants,
  report: (message: DiagnosticMessage) => void,
): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [name, value] of Object.entries(constants)) {
    const error = findConstantError(name, String(value));
    if (error) report(error);
    else texts.set(name, String(value));
  }
  return texts;
}
