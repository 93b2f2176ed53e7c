/** Adds to the hint of an exceeded limit the config entry that raises it for the file. */

import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import type { RaisedLimits } from "../options.ts";

/** Extends a diagnostic. A pass knows the limits that it needs, but not the file to apply them to. */
export interface LimitSuggestion {
  readonly requiredLimits?: RaisedLimits;
}

/** Wraps `report`. `glob` matches the file that is compiled, also for an error in its imports. */
export function withOverrideHints(glob: string, report: DiagnosticCallback): DiagnosticCallback {
  return (span, { requiredLimits, ...message }: DiagnosticMessage & LimitSuggestion) => {
    if (!requiredLimits) return report(span, message);
    const entries = Object.entries({ include: [glob], ...requiredLimits }).map(
      ([key, value]) => `"${key}": ${JSON.stringify(value)}`,
    );
    const override = `"overrides": [{ ${entries.join(", ")} }]`;
    report(span, { ...message, hint: `${message.hint}; or add this to the config: ${override}` });
  };
}
