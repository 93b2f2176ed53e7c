import { DiagnosticCollector, type DiagnosticMessage } from "./diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "./diagnostics/diagnostic.ts";
import { createSource } from "./diagnostics/source.ts";
import type { CheckerEnvironment } from "./wgsl/check/environment.ts";
import { parseWgsl } from "./wgsl/syntax/parse.ts";
import { validateModule } from "./wgsl/validate.ts";

interface CheckWgslOptions {
  /** The file name shown in diagnostics. */
  readonly file?: string;
  /** Whether `enable` and `requires` may name extensions that not every browser supports. */
  readonly extensions?: boolean;
}

export const WITH_EXTENSIONS: CheckerEnvironment = {
  allowsExtensions: true,
  lookup: () => undefined,
  listNames: () => [],
};

/** In UTF-16 code units, which equal bytes for ASCII. */
export const MAX_SOURCE_LENGTH: number = 2 ** 20;

export const SOURCE_TOO_LONG: DiagnosticMessage = {
  message: `this module is longer than ${MAX_SOURCE_LENGTH} characters`,
  hint: "split it into several modules, or move its data into a buffer",
};

const UNEXPECTED_BYTE_ORDER_MARK: DiagnosticMessage = {
  message: "this text starts with a byte order mark, which `createShaderModule` rejects",
  hint: "save the file as UTF-8 without a BOM, or decode it with `TextDecoder`, which drops one",
};

const UNSUPPORTED_IMPORT: DiagnosticMessage = {
  message: "plain WGSL has no `import`",
  hint: "paste the declarations in, or make this a `*.shader.wgsl` file",
};

/**
 * Returns the errors and warnings (at most 100 of each) of a plain WGSL module of up to 1,048,576
 * characters. A module without errors is valid core WGSL within every browser's limits, plus any
 * `extensions` that it opts in to. Never throws.
 */
export function checkWgsl(source: string, options: CheckWgslOptions = {}): Diagnostic[] {
  return toDiagnostics(collectDiagnostics(source, options).all);
}

function collectDiagnostics(
  text: string,
  { file = "module.wgsl", extensions }: CheckWgslOptions,
): DiagnosticCollector {
  const diagnostics = new DiagnosticCollector();
  const start = { source: createSource(file, ""), start: 0, end: 0 };
  if (text.length > MAX_SOURCE_LENGTH) {
    diagnostics.report(start, SOURCE_TOO_LONG);
    return diagnostics;
  }
  const source = createSource(file, text);
  const module = parseWgsl(source, diagnostics.report);
  for (const statement of module.imports) diagnostics.report(statement, UNSUPPORTED_IMPORT);
  // Skip validation if there are imports: it would also report every use of an imported name.
  if (module.imports.length === 0)
    validateModule(module, diagnostics.report, extensions ? WITH_EXTENSIONS : undefined);
  if (source.text !== text) diagnostics.report({ ...start, source }, UNEXPECTED_BYTE_ORDER_MARK);
  return diagnostics;
}
