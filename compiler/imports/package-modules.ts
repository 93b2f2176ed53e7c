/** Loads the WGSL modules in `prelude/modules/`. Two are importable by package specifier. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { MODULE_SOURCES } from "../../prelude/generated/declarations.ts";
import { createSource } from "../diagnostics/source.ts";
import { checkInternalModule } from "../prelude/prelude.ts";
import type { WgslModule } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";

type ModuleName = keyof typeof MODULE_SOURCES;

const MODULES_BY_SPECIFIER = new Map<string, ModuleName>([
  ["shaderkiln/scene", "scene"],
  ["shaderkiln/shading", "shading"],
]);

const checkedModules = new Map<string, WgslModule>();

/** Checks each module once per process, so that all importers share identical struct types. */
export function loadPackageModule(
  name: ModuleName,
  environment?: CheckerEnvironment,
  preamble = "",
): WgslModule {
  const text = preamble + MODULE_SOURCES[name];
  return getOrInsertComputed(checkedModules, text, () =>
    checkInternalModule(createSource(`shaderkiln/${name}`, text), environment),
  );
}

export function importFromPackage(path: string): WgslModule | undefined {
  const name = MODULES_BY_SPECIFIER.get(path);
  return name && loadPackageModule(name);
}
