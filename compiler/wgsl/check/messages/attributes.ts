import type { DiagnosticMessage } from "../../../diagnostics/collector.ts";
import { suggestName } from "../../../diagnostics/suggest.ts";

export const unknownAttribute = (name: string, names: Iterable<string>): DiagnosticMessage => ({
  message: `there is no attribute \`@${name}\``,
  hint: suggestName(name, names, "remove it"),
});

export const duplicateAttribute = (name: string): DiagnosticMessage => ({
  message: `\`@${name}\` is specified twice`,
  hint: "keep one of them",
});

export const misplacedAttribute = (
  name: string,
  targets: readonly string[],
): DiagnosticMessage => ({
  message: `\`@${name}\` is not allowed here`,
  hint: `remove it, or move it to the ${targets.join(" or ")} that it describes`,
});

export const invalidArguments = (name: string, example: string): DiagnosticMessage => ({
  message: `\`@${name}\` has invalid arguments`,
  hint: `write it like \`${example}\``,
});

export const notAnInteger = (name: string, min: number, example: string): DiagnosticMessage => ({
  message: `\`@${name}\` needs an integer, ${min} or more`,
  hint: `write it like \`${example}\``,
});
