/** `shaderkiln explain`: prints the meaning of a diagnostic code, or expands a short message. */

import { styleText } from "node:util";
import { CODES } from "../../compiler/diagnostics/codes.ts";
import { suggestName } from "../../compiler/diagnostics/suggest.ts";
import { SHORT_MESSAGE_PREFIX } from "../../format/messages.ts";
import { EXIT_CODES, type ExitCode, UsageError } from "./arguments.ts";
import { RUNTIME_CODES } from "./runtime-codes.ts";
import { expandShortMessages } from "./short-messages.ts";

const CODE_ENTRIES = new Map(Object.entries({ ...CODES, ...RUNTIME_CODES }));

export function runExplainCommand(argument: string | undefined): ExitCode {
  if (argument === undefined) {
    for (const [code, { summary }] of CODE_ENTRIES)
      console.log(`${styleText("bold", code)}\n  ${summary}`);
    return EXIT_CODES.ok;
  }
  if (argument.includes(SHORT_MESSAGE_PREFIX)) {
    console.log(expandShortMessages(argument));
    return EXIT_CODES.ok;
  }
  // Accept a code pasted with its surrounding message syntax: `error[code]:`.
  const code = argument.replace(/^\w*\[|\]?:?$/g, "").toLowerCase();
  const entry = CODE_ENTRIES.get(code);
  if (!entry) {
    const hint = suggestName(code, CODE_ENTRIES.keys(), "`shaderkiln explain` lists the codes");
    throw new UsageError(`\`${argument}\` is not a code`, hint);
  }
  const { severity, summary, explanation, next } = entry;
  console.log(
    [`${styleText("bold", `${severity}[${code}]`)}: ${summary}`, explanation, next].join("\n\n"),
  );
  return EXIT_CODES.ok;
}
