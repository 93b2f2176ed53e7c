import type { DiagnosticCallback, DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { FunctionDeclaration } from "../ast.ts";
import type { ExtensionName, ExtensionSet } from "../extensions.ts";
import { INVALID, type SentinelType } from "../types.ts";
import type { CheckerEnvironment } from "./environment.ts";
import { extensionNotEnabled, formatExtensionHint } from "./messages/portability.ts";

/** The state of one run of the type checker. */
export interface CheckerContext {
  readonly report: DiagnosticCallback;
  readonly environment: CheckerEnvironment | undefined;
  /** The extensions that the module's directives turn on. */
  readonly extensions: ExtensionSet;
  /** The function whose body is being checked. */
  currentFunction: FunctionDeclaration | undefined;
  /** The total size of the `var`s declared so far in `currentFunction`, in bytes. */
  localBytes: number;
  /** False in the right operand of a constant `false &&` or `true ||`, which is not evaluated. */
  evaluating: boolean;
}

/** Reports `message` and returns `INVALID`, which suppresses errors in dependent expressions. */
export function reportInvalid(
  context: CheckerContext,
  span: Span,
  message: DiagnosticMessage,
): SentinelType {
  context.report(span, message);
  return INVALID;
}

/** Returns an error about `subject` if it needs an `extension` that the module does not turn on. */
export function getExtensionError(
  { extensions, environment }: CheckerContext,
  subject: string,
  extension: ExtensionName | undefined,
): DiagnosticMessage | undefined {
  if (extension === undefined || extensions.has(extension)) return undefined;
  return extensionNotEnabled(subject, extension, environment?.allowsExtensions);
}

/** Adds the directive for `extension` to the hint of `message`, if the module may have it. */
export function suggestExtension(
  { environment }: CheckerContext,
  message: DiagnosticMessage,
  extension: ExtensionName,
): DiagnosticMessage {
  if (!environment?.allowsExtensions) return message;
  return { ...message, hint: formatExtensionHint(extension, message.hint, true) };
}

/** Returns `message` with its hint replaced by `hint`, unless `hint` is undefined. */
export function replaceHint(
  message: DiagnosticMessage,
  hint: string | undefined,
): DiagnosticMessage {
  return hint === undefined ? message : { ...message, hint };
}
