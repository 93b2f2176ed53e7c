/** The predeclared names of raw materials and custom passes: frame bindings and pass inputs. */

import type { ShaderHeader } from "../header/header.ts";
import { loadPackageModule } from "../imports/package-modules.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import { getPreludeDeclaration } from "../prelude/prelude.ts";
import type { StageEntryPoints } from "../reflect/stages.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import {
  type CheckerEnvironment,
  extendEnvironment,
  indexByName,
} from "../wgsl/check/environment.ts";
import * as messages from "./messages.ts";

/** Maps each public name to its prelude declaration. */
const FRAME_NAMES = {
  frame: "pl_frame",
  models: "pl_models",
  Frame: "pl_Frame",
  Model: "pl_Model",
  linear_depth: "pl_linear_depth",
  view_light_count: "pl_view_light_count",
  view_light: "pl_view_light",
  entity_light_count: "pl_entity_light_count",
  entity_light: "pl_entity_light",
};

/** Maps each input binding to the value of the `input` header key that enables it. */
const INPUTS = new Map<string, "color" | "depth">([
  ["scene_color", "color"],
  ["scene_sampler", "color"],
  ["scene_depth", "depth"],
]);

/** Whether the module binds the light buffer, in a view with `localLights()`. */
export function readsLocalLights(stages: StageEntryPoints): boolean {
  const readers = [FRAME_NAMES.view_light_count, FRAME_NAMES.view_light].map(getPreludeDeclaration);
  return sortCalleesFirst(Object.values(stages)).some((callee) => readers.includes(callee));
}

export function createRawEnvironment({ input = [] }: ShaderHeader): CheckerEnvironment {
  const declarations = indexByName(loadPackageModule("pass-inputs").declarations);
  for (const [name, inputKind] of INPUTS) if (!input.includes(inputKind)) declarations.delete(name);
  for (const [name, preludeName] of Object.entries(FRAME_NAMES)) {
    declarations.set(name, getPreludeDeclaration(preludeName));
  }
  const { lookup, listNames } = extendEnvironment(declarations, PRELUDE_ENVIRONMENT);
  // Two input names are also prelude functions for screen effects, which must stay hidden here.
  const isVisible = (name: string): boolean => !INPUTS.has(name) || declarations.has(name);
  return {
    lookup: (name) => (isVisible(name) ? lookup(name) : undefined),
    listNames: () => [...listNames()].filter(isVisible),
    explainUndefined(name) {
      const inputKind = INPUTS.get(name);
      return inputKind && messages.undeclaredInput(name, inputKind);
    },
  };
}
