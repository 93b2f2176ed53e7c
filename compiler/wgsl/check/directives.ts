/** `enable`, `requires`, and the diagnostic filters of directives and attributes. */

import type { DiagnosticCallback, DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { DiagnosticFilter, Directive } from "../ast.ts";
import { EXTENSIONS } from "../extensions.ts";
import * as messages from "./messages/portability.ts";

const SEVERITIES = ["error", "warning", "info", "off"];
const RULES = ["derivative_uniformity", "subgroup_uniformity"];

export function checkDirectives(
  directives: readonly Directive[],
  allowsExtensions: boolean,
  report: DiagnosticCallback,
): void {
  const filters: DiagnosticFilter[] = [];
  for (const directive of directives) {
    if (directive.kind === "diagnostic") {
      filters.push(directive.filter);
      continue;
    }
    for (const name of directive.names) {
      const error = getDirectiveError(directive.kind, name.text, allowsExtensions);
      if (error) report(name, error);
    }
  }
  checkDiagnosticFilters(filters, "directive", report);
}

function getDirectiveError(
  keyword: "enable" | "requires",
  name: string,
  allowsExtensions: boolean,
): DiagnosticMessage | undefined {
  const extension = EXTENSIONS.get(name);
  if (!extension) return messages.unknownExtension(name, EXTENSIONS.keys());
  if (!extension.isBaseline && !allowsExtensions) return messages.unsupportedExtension(name);
  return extension.directive === keyword ? undefined : messages.wrongDirective(keyword, name);
}

/** Checks one list of filters. Identical directives may repeat, but attributes may not. */
export function checkDiagnosticFilters(
  filters: readonly DiagnosticFilter[],
  origin: "directive" | "attribute",
  report: DiagnosticCallback,
): void {
  const severities = new Map<string, string>();
  for (const { severity, rule } of filters) {
    if (!SEVERITIES.includes(severity.text)) {
      report(severity, messages.unknownSeverity(severity.text, SEVERITIES));
    }
    // A rule name with a dot is specific to another compiler.
    if (!RULES.includes(rule.text) && !rule.text.includes(".")) {
      report(rule, messages.unknownRule(rule.text, RULES));
    }
    const previousSeverity = severities.get(rule.text);
    if (
      previousSeverity !== undefined &&
      (previousSeverity !== severity.text || origin === "attribute")
    ) {
      report(rule, messages.duplicateRule(rule.text));
    }
    severities.set(rule.text, severity.text);
  }
}
