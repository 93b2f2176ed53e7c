/** Emits a plain WGSL module as data, with an export per field so that bundlers drop unused ones. */

import type { PositionMap, WgslModuleRecord } from "../../format/wgsl-module.ts";
import type { BundlerHost } from "../host.ts";
import { emitCodecs } from "./codecs.ts";
import { emitJson, JsExpression } from "./literal.ts";
import type { ModuleWriter } from "./writer.ts";

/** The fields of the default export. */
const FIELDS = [
  "name",
  "code",
  "entryPoints",
  "overrides",
  "bindings",
  "layouts",
  "structs",
  "features",
  "languageFeatures",
] as const;

export const WGSL_MODULE_EXPORTS: readonly string[] = [...FIELDS, "codecs"];

/** Every character that ends a WGSL line comment is one of these. */
const CONTROLS_AND_SEPARATORS = /[\p{Cc}\p{Zl}\p{Zp}]/gu;

export function emitWgslModule(
  record: WgslModuleRecord,
  writer: ModuleWriter,
  { hot }: BundlerHost,
): string {
  const { code, positions } = record;
  const fields = { ...record, code: positions ? annotateCode(code, positions) : code };
  for (const key of FIELDS)
    writer.statements.add(`export const ${key} = ${emitJson(fields[key])};`);
  const module = `{ ${FIELDS.join(", ")} }`;
  if (!hot) {
    writer.statements.add(`export const codecs = ${emitCodecs(record)};`);
    return writer.emitCode(module);
  }
  const values = [module, emitCodecs(record), `() => ${hot}.invalidate()`];
  const definition = writer.emitCall(
    "defineWgslModule",
    values.map((value) => new JsExpression(value)),
  );
  const live = writer.declareConstant("live", definition);
  writer.statements.add(`export const codecs = ${live.code}.codecs;`);
  return writer.emitCode(`${live.code}.module`);
}

/**
 * Gives each statement and declaration a line that ends with the author's position. A device quotes
 * the line of an error, so the position reaches the console whoever creates the shader module.
 */
export function annotateCode(code: string, { files, segments }: PositionMap): string {
  const paths = files.map((file) => file.replace(CONTROLS_AND_SEPARATORS, " "));
  const lines = segments.map(
    ([offset, fileIndex, line, col], index) =>
      `${code.slice(offset, segments[index + 1]?.[0])} // ${paths[fileIndex]}:${line}:${col}\n`,
  );
  const head = code.slice(0, segments[0]?.[0]);
  return (head && `${head}\n`) + lines.join("");
}
