/** The names that a program can use without declaring or importing them. */

import { loadPackageModule } from "../imports/package-modules.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import { FULL_PRELUDE_ENVIRONMENT } from "../prelude/prelude.ts";
import type { Declaration, FunctionDeclaration, VariableDeclaration } from "../wgsl/ast.ts";
import {
  type CheckerEnvironment,
  extendEnvironment,
  indexByName,
} from "../wgsl/check/environment.ts";
import * as messages from "./messages.ts";

/** The declarations of `prelude/modules/standard-vertex.wgsl`. */
export interface StandardVertex {
  readonly camera: VariableDeclaration;
  readonly model: VariableDeclaration;
  readonly single: FunctionDeclaration;
  readonly instanced: FunctionDeclaration;
}

export function loadStandardVertex(firstBinding: number): StandardVertex {
  const preamble = `const FIRST_BINDING = ${firstBinding};`;
  const module = loadPackageModule("standard-vertex", createProgramEnvironment(), preamble);
  return Object.fromEntries(indexByName(module.declarations)) as unknown as StandardVertex;
}

/** If `standard` is passed, the environment includes that stage's `camera` and `model`. */
export function createProgramEnvironment(standard?: StandardVertex): CheckerEnvironment {
  const declarations: Map<string, Declaration> = indexByName([
    ...loadPackageModule("scene").declarations,
    ...loadPackageModule("program-joints", FULL_PRELUDE_ENVIRONMENT).declarations,
  ]);
  if (standard) declarations.set("camera", standard.camera).set("model", standard.model);
  return {
    ...extendEnvironment(declarations, PRELUDE_ENVIRONMENT),
    explainUndefined(name) {
      if (name === "camera" || name === "model") return messages.undeclaredViewUniform(name);
      return indexByName(loadPackageModule("shading").declarations).has(name)
        ? messages.missingShadingImport(name)
        : undefined;
    },
  };
}
