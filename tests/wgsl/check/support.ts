import { readdirSync, readFileSync } from "node:fs";
import { DiagnosticCollector } from "../../../compiler/diagnostics/collector.ts";
import { createSource } from "../../../compiler/diagnostics/source.ts";
import { typeCheckModule } from "../../../compiler/wgsl/check/check.ts";
import { parseWgsl } from "../../../compiler/wgsl/syntax/parse.ts";

const PARAMETERS = "x: f32, i: i32, b: bool, v: vec4f, image: texture_2d<f32>, linear: sampler";

/** Wraps a case that starts with `> ` in a function with `PARAMETERS`. Others are modules. */
export function toModule(text: string): string {
  return text.startsWith("> ") ? `fn f(${PARAMETERS}) { ${text.slice(2)} }` : text;
}

/** Returns the name and text of each file in `directory`, which is relative to this file. */
export function readCaseFiles(directory: string): [string, string][] {
  const url = new URL(`${directory}/`, import.meta.url);
  return readdirSync(url).map((name) => [name, readFileSync(new URL(name, url), "utf8").trim()]);
}

/** Parses and checks `text`. Returns its diagnostics, their messages and its declarations. */
export function checkSource(text: string, environment?) {
  const collector = new DiagnosticCollector();
  const module = parseWgsl(createSource("test.wgsl", toModule(text)), collector.report);
  typeCheckModule(module, collector.report, environment);
  return {
    messages: collector.all.map(({ message }) => message),
    diagnostics: collector.all,
    declarations: new Map(
      module.declarations.map((declaration) => [declaration.name.text, declaration]),
    ),
  };
}

export function repeatText(
  count: number,
  createItem: (index: number) => string,
  separator = "",
): string {
  return Array.from({ length: count }, (_, index) => createItem(index)).join(separator);
}
