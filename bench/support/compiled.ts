/** Compiles workload shaders, which are all valid and within the `desktop` cost caps. */

import { assemble, compileShader, type Family } from "shaderkiln/compiler";

export function compileFamily(source: string): Family {
  return compileShader(source, { targets: ["desktop"] }).family as Family;
}

/** Returns the fully assembled module, for tools that have no wrapper or prelude. */
export function assembleModule(source: string): string {
  return assemble(compileFamily(source), "main");
}
