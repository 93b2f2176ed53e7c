/** Finds the entry functions that the wrapper calls, and validates them against the header. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { getSpanText } from "../diagnostics/source.ts";
import type { ShaderHeader } from "../header/header.ts";
import { getPreludeDeclaration, getPreludeSignature } from "../prelude/prelude.ts";
import type { FunctionDeclaration, WgslModule } from "../wgsl/ast.ts";
import { formatType, INVALID, type Type } from "../wgsl/types.ts";
import * as messages from "./messages.ts";

type EntryName = "surface" | "vertex" | "light" | "ambient" | "post_lighting" | "screen";
export type EntryFunctions = ReadonlyMap<EntryName, FunctionDeclaration>;

/** Associates an entry function with its header line. The prelude defines its signature. */
export interface EntryRule {
  readonly name: EntryName;
  readonly key?: "model" | "bounds" | "postLighting";
  readonly exampleLine?: string;
  /** Whether the function is an entry of another shader kind, and so an error in this kind. */
  readonly isOfOtherKind?: boolean;
  /** Whether a helper function may have this name, in a shader that does not require the entry. */
  readonly isUnreserved?: boolean;
  /** `actual` is the shader's function of this name, if there is one. */
  isRequired(header: ShaderHeader, actual?: FunctionDeclaration): boolean;
  /** Returns the prelude struct that replaces the signature's return type, if one does. */
  getReturnStruct?(header: ShaderHeader, actual?: FunctionDeclaration): string | undefined;
}

export function findEntryFunctions(
  module: WgslModule,
  rules: readonly EntryRule[],
  header: ShaderHeader,
  report: DiagnosticCallback,
): EntryFunctions {
  const functions = module.declarations.filter((declaration) => declaration.kind === "function");
  const entries = new Map<EntryName, FunctionDeclaration>();
  for (const rule of rules) {
    const { name, key, exampleLine = "", isOfOtherKind, isUnreserved } = rule;
    const actual = functions.find((declaration) => declaration.name.text === name);
    const isRequired = rule.isRequired(header, actual);
    if (!isRequired && (!actual || isUnreserved)) continue;
    const signature = getPreludeSignature(name);
    const returnStruct = rule.getReturnStruct?.(header, actual);
    const expected = returnStruct
      ? { ...signature, type: getPreludeDeclaration(returnStruct).type }
      : signature;
    if (!actual) {
      const span = key && header.settingSpans.get(key);
      if (span)
        report(span, messages.missingEntryForSetting(getSpanText(span), formatSignature(expected)));
      else reportMissingEntry(module, expected, header, report);
    } else if (isOfOtherKind) {
      report(actual.name, messages.entryOfOtherKind(name, header.kind));
    } else if (checkSignature(actual, expected, report)) {
      if (isRequired) entries.set(name, actual);
      else report(actual.name, messages.missingSettingForEntry(name, exampleLine));
    }
  }
  return entries;
}

export function checkSignature(
  actual: FunctionDeclaration,
  expected: FunctionDeclaration,
  report: DiagnosticCallback,
): boolean {
  const types = getSignatureTypes(actual);
  const expectedTypes = getSignatureTypes(expected);
  if (types.includes(INVALID)) return false;
  if (hasSignature(actual, expected)) return true;
  const redefined = types.find((type) =>
    expectedTypes.some((other) => other !== type && formatType(other) === formatType(type)),
  );
  const { name } = actual;
  if (redefined) report(name, messages.interfaceRedefined(name.text, formatType(redefined)));
  else report(name, messages.signatureMismatch(name.text, formatSignature(expected)));
  return false;
}

export function hasSignature(actual: FunctionDeclaration, expected: FunctionDeclaration): boolean {
  const types = getSignatureTypes(actual);
  const expectedTypes = getSignatureTypes(expected);
  return (
    types.length === expectedTypes.length && types.every((type, i) => type === expectedTypes[i])
  );
}

function getSignatureTypes(declaration: FunctionDeclaration): Type[] {
  return [...declaration.parameters.map(({ type }) => type), declaration.type];
}

function formatSignature({ name, parameters, type }: FunctionDeclaration): string {
  const formattedParameters = parameters.map(
    (parameter) => `${parameter.name.text}: ${formatType(parameter.type)}`,
  );
  return `fn ${name.text}(${formattedParameters.join(", ")}) -> ${formatType(type)}`;
}

/** Reports at the last function with the expected return type, the likeliest misnamed entry. */
function reportMissingEntry(
  { source, declarations }: WgslModule,
  expected: FunctionDeclaration,
  { kind }: ShaderHeader,
  report: DiagnosticCallback,
): void {
  const functions = declarations.filter((declaration) => declaration.kind === "function");
  const candidate = functions.findLast(
    ({ type }) => formatType(type) === formatType(expected.type),
  );
  const screen = candidate ? undefined : functions.find(({ name }) => name.text === "screen");
  const span = (candidate ?? functions.at(-1))?.name ?? { source, start: 0, end: 0 };
  if (screen) report(screen.name, messages.screenWithoutKind);
  else report(span, messages.missingMainEntry(kind, formatSignature(expected)));
}
