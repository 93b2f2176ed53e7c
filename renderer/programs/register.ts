/** `shaderkiln/internal/programs`: imported by emitted modules, not by application code. */

import { registry } from "../../runtime/registry.ts";
import { enableBlending } from "../../runtime/support/flags.ts";
import { installProgramExtension } from "./extension.ts";

/**
 * Registers the view extension that draws programs, and returns `value`. A compiled program source
 * and each export that can create a program are wrapped in a call to this. So a game without
 * programs ships no extension, and any other game has it before its first `prewarm()`, which must
 * compile raw materials that no program uses yet.
 */
export function withProgramExtension<Value>(value: Value): Value {
  // A program selects its queue at run time.
  enableBlending();
  registry.programExtension = installProgramExtension;
  return value;
}
