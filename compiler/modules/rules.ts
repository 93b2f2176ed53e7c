/** The scope of a module and of the files that it imports: constants, and the prelude's helpers. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { forbiddenInLibrary } from "../imports/messages.ts";
import { type ImportRules, UNSANDBOXED_RULES } from "../imports/rules.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import { getPreludeTopic, isInPrelude } from "../prelude/prelude.ts";
import { findUsedGlobals } from "../reflect/stages.ts";
import type { Declaration, WgslModule } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { validateModule } from "../wgsl/validate.ts";
import { applyConstants, declareConstant } from "./constants.ts";
import * as messages from "./messages.ts";

/** The prelude files whose declarations mean something only in a surface or a screen effect. */
const RENDERER_TOPICS = new Set<string | undefined>(["surface", "screen", "environment"]);

const rulesByConstants = new Map<string, ImportRules>();

/** For each checked file, the constants that it uses without declaring them. */
const undeclaredConstants = new WeakMap<WgslModule, Set<string>>();

/** Equal constants give the same object, because checked files are cached by their rules. */
export function getModuleRules(constants: ReadonlyMap<string, string>): ImportRules {
  return getOrInsertComputed(rulesByConstants, JSON.stringify([...constants]), () => ({
    parse(source, report) {
      const module = UNSANDBOXED_RULES.parse(source, report);
      return module && applyConstants(module, constants, report);
    },
    check(module, environment, report) {
      validateModule(module, report, createModuleEnvironment(module, constants, environment));
      // In the output, the directive would also apply to the importer.
      for (const directive of module.directives.filter(({ kind }) => kind === "diagnostic"))
        report(directive, forbiddenInLibrary("a `diagnostic` directive"));
    },
  }));
}

/** The prelude's helpers that a module can use. */
export const HELPER_ENVIRONMENT: CheckerEnvironment = {
  allowsExtensions: true,
  lookup(name) {
    const declaration = PRELUDE_ENVIRONMENT.lookup(name);
    return needsRenderer(declaration) ? undefined : declaration;
  },
  listNames: () => [...PRELUDE_ENVIRONMENT.listNames()].filter(HELPER_ENVIRONMENT.lookup),
};

/** `parent` has the imports of `module` and the whole prelude. */
export function createModuleEnvironment(
  module: WgslModule,
  constants: ReadonlyMap<string, string>,
  parent: CheckerEnvironment,
): CheckerEnvironment {
  const usedConstants = getOrInsertComputed(undeclaredConstants, module, () => new Set());
  const isHidden = (name: string): boolean => needsRenderer(parent.lookup(name));
  return {
    allowsExtensions: true,
    lookup(name) {
      const declaration = parent.lookup(name);
      if (declaration && !isInPrelude(declaration)) return declaration;
      const text = constants.get(name);
      if (text === undefined) return needsRenderer(declaration) ? undefined : declaration;
      usedConstants.add(name);
      return declareConstant(name, text, { source: module.source, start: 0, end: 0 });
    },
    listNames: () => [...constants.keys(), ...parent.listNames()].filter((name) => !isHidden(name)),
    explainUndefined: (name) =>
      isHidden(name) && parent.lookup(name)?.kind === "function"
        ? messages.frameOnlyName(name)
        : undefined,
  };
}

function needsRenderer(declaration: Declaration | undefined): boolean {
  if (!declaration || !isInPrelude(declaration)) return false;
  return (
    RENDERER_TOPICS.has(getPreludeTopic(declaration.name.text)) ||
    (declaration.kind === "function" && findUsedGlobals(declaration).size > 0)
  );
}

/** Returns the names that a build-time constant can set in the checked `module`. */
export function listConstantNames(module: WgslModule): string[] {
  const declared = module.declarations.filter(({ kind }) => kind === "const");
  return [...declared.map(({ name }) => name.text), ...(undeclaredConstants.get(module) ?? [])];
}
