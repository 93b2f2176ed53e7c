/** An imported file is checked under its importer's rules: sandboxed, or plain WGSL. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { DEFAULT_QUALITY } from "../../format/quality.ts";
import { MAX_SOURCE_LENGTH, SOURCE_TOO_LONG } from "../check-wgsl.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import { addFrameValues } from "../prelude/frame-values.ts";
import {
  checkSandboxed,
  checkSourceSize,
  parseSandboxed,
  type SandboxSettings,
} from "../sandbox/check-sandboxed.ts";
import { getOptionalMembers } from "../surface/optional-members.ts";
import type { ModuleDeclaration, WgslModule } from "../wgsl/ast.ts";
import { findAttribute } from "../wgsl/check/attributes.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { getShaderStage } from "../wgsl/check/stages.ts";
import { parseWgsl } from "../wgsl/syntax/parse.ts";
import { validateModule } from "../wgsl/validate.ts";
import * as messages from "./messages.ts";

export interface ImportRules {
  /** Whether a file may have `param`, `global` and `texture` lines. */
  readonly allowsDeclarations?: boolean;
  /** Returns undefined if the file exceeds the size limit. */
  parse(source: Source, report: DiagnosticCallback): WgslModule | undefined;
  /** Checks an imported file. */
  check(module: WgslModule, environment: CheckerEnvironment, report: DiagnosticCallback): void;
}

const sandboxedRules = new Map<string, ImportRules>();

/** Equal settings give the same object, because checked files are cached by their rules. */
export function getSandboxedRules({ quality, maxLoopIterations }: SandboxSettings): ImportRules {
  return getOrInsertComputed(sandboxedRules, `${quality} ${maxLoopIterations}`, () => ({
    allowsDeclarations: true,
    parse: (source, report) =>
      checkSourceSize(source, report) ? parseSandboxed(source, report) : undefined,
    check: (module, environment, report) =>
      checkSandboxed(module, { ...addFrameValues(environment), getOptionalMembers }, report, {
        quality,
        maxLoopIterations,
      }),
  }));
}

export const SANDBOXED_RULES: ImportRules = getSandboxedRules({ quality: DEFAULT_QUALITY });

/** For programs and raw or pass shaders, whose interface is reflected from the root file only. */
export const UNSANDBOXED_RULES: ImportRules = {
  parse(source, report) {
    if (source.text.length <= MAX_SOURCE_LENGTH) return parseWgsl(source, report);
    report({ source, start: 0, end: 0 }, SOURCE_TOO_LONG);
    return undefined;
  },
  check(module, environment, report) {
    validateModule(module, report, environment);
    for (const directive of module.directives)
      report(directive, messages.forbiddenInLibrary("a directive"));
    for (const declaration of module.declarations) {
      const description = describeInterfaceDeclaration(declaration);
      if (description) report(declaration.name, messages.forbiddenInLibrary(description));
    }
  },
};

function describeInterfaceDeclaration(declaration: ModuleDeclaration): string | undefined {
  if (declaration.kind === "function") return getShaderStage(declaration) && "an entry point";
  if (declaration.kind === "override") return "an `override`";
  return findAttribute(declaration.attributes, "group") && "a binding";
}
