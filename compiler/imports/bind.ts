/** Binds the names in a file's `import` statements to declarations in the imported modules. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { type DiagnosticCallback, runWithErrorLimit } from "../diagnostics/collector.ts";
import type { Declaration, SpannedName, WgslModule } from "../wgsl/ast.ts";
import {
  type CheckerEnvironment,
  extendEnvironment,
  indexByName,
} from "../wgsl/check/environment.ts";
import { INVALID } from "../wgsl/types.ts";
import * as messages from "./messages.ts";

/** `importedModules` has one entry per import: undefined if it failed and was already reported. */
export function bindImports(
  module: WgslModule,
  importedModules: readonly (WgslModule | undefined)[],
  parent: CheckerEnvironment,
  report: DiagnosticCallback,
): CheckerEnvironment {
  const bindings = runWithErrorLimit(report, (limitedReport) =>
    bindNames(module, importedModules, limitedReport),
  );
  return bindings ? extendEnvironment(bindings, parent) : parent;
}

function bindNames(
  module: WgslModule,
  importedModules: readonly (WgslModule | undefined)[],
  report: DiagnosticCallback,
): Map<string, Declaration> {
  const exportsByModule = new Map<WgslModule | undefined, Map<string, Declaration>>();
  const declaredNames = new Set(module.declarations.map(({ name }) => name.text));
  const bindings = new Map<string, Declaration>();
  module.imports.forEach(({ names, path }, index) => {
    const library = importedModules[index];
    const exported = getOrInsertComputed(exportsByModule, library, () =>
      indexByName(library?.declarations ?? []),
    );
    for (const { imported: name, local } of names) {
      const declaration = exported.get(name.text);
      if (library && !declaration)
        report(name, messages.missingExport(name.text, path.text, exported.keys()));
      else if (declaredNames.has(local.text))
        report(local, messages.nameConflict(name.text, local.text));
      declaredNames.add(local.text);
      bindings.set(local.text, declaration ?? createErrorDeclaration(local));
    }
  });
  return bindings;
}

/** Creates a placeholder for a failed declaration, so that uses of `name` report no more errors. */
export function createErrorDeclaration(name: SpannedName): Declaration {
  const { source, start, end } = name;
  return { kind: "external", source, start, end, name, attributes: [], type: INVALID };
}
