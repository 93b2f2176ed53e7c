/** Reads and validates review files, which come from users, engines and critics. */

import { parse } from "jsonc-parser";
import { z } from "zod";
import { DiagnosticCollector } from "../../compiler/diagnostics/collector.ts";
import { getSpanText, type Source } from "../../compiler/diagnostics/source.ts";
import { readJsonObject } from "../../compiler/json/read.ts";
import { readText } from "../../project/file-system/text.ts";
import { UserError } from "../../project/file-system/user-error.ts";

export function readSourceFile(path: string): Source {
  const { text, error } = readText(path);
  if (error) throw new UserError(`${path} ${error.message}`);
  return { file: path, text };
}

export function parseJsonWithSchema<Value>(schema: z.ZodType<Value>, source: Source): Value {
  // `parse` recovers from syntax errors, and would read a score of `8,5` as 8.
  const collector = new DiagnosticCollector();
  readJsonObject(source, collector.report);
  const [syntaxError] = collector.all;
  if (syntaxError) {
    const excerpt = getSpanText(syntaxError.span).slice(0, 40);
    throw new UserError(
      `${source.file}${excerpt && `, at \`${excerpt}\``}: ${syntaxError.message}`,
    );
  }
  const { data, error } = schema.safeParse(parse(source.text));
  if (error) {
    throw new UserError(`${source.file} does not match the schema:\n${z.prettifyError(error)}`);
  }
  return data;
}
