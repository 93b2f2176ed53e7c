import { type DiagnosticCallback, isError } from "../diagnostics/collector.ts";
import { checkAliasing } from "./analysis/aliasing.ts";
import { checkBufferSizes } from "./analysis/buffer-sizes.ts";
import { checkUniformity } from "./analysis/uniformity.ts";
import type { WgslModule } from "./ast.ts";
import { typeCheckModule } from "./check/check.ts";
import type { CheckerEnvironment } from "./check/environment.ts";
import { isCheckable } from "./syntax/error-ranges.ts";

/** Runs all semantic checks on `module`, skipping code that syntax errors have invalidated. */
export function validateModule(
  module: WgslModule,
  report: DiagnosticCallback,
  environment?: CheckerEnvironment,
): void {
  if (!isCheckable(module)) return;
  let isValid = module.errorRanges.length === 0;
  const trackErrors: DiagnosticCallback = (span, message) => {
    if (isError(message)) isValid = false;
    report(span, message);
  };
  typeCheckModule(module, trackErrors, environment);
  // The analyses require every expression to have a valid type.
  if (!isValid) return;
  checkAliasing(module, report);
  checkUniformity(module, report);
  if (!environment?.allowsExtensions) return;
  checkUniformity(module, report, { scope: "subgroup" });
  checkBufferSizes(module, report);
}
