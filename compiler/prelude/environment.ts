/** The environment of prelude names, which every sandboxed file can use without declaring them. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { getPreludeDeclaration, PUBLIC_NAMES } from "./prelude.ts";

/** Matches the wrapper's internal names, and the equivalent names in other engines. */
const WRAPPER_NAME_PATTERN = /^(?:pl_|user_(?:params|instances|frame)$)/;

export const PRELUDE_ENVIRONMENT: CheckerEnvironment = {
  lookup: (name) => (PUBLIC_NAMES.has(name) ? getPreludeDeclaration(name) : undefined),
  listNames: () => PUBLIC_NAMES,
  explainUndefined: (name) =>
    WRAPPER_NAME_PATTERN.test(name) ? createWrapperNameError(name) : undefined,
};

const createWrapperNameError = (name: string): DiagnosticMessage => ({
  code: "shader-forbidden",
  message: `\`${name}\` belongs to the wrapper`,
  hint: "read params through `params`, instance params through `instance`, textures through `tex_<name>()`, and frame values through `camera`, `model`, `sun` or the function's input",
});
