/**
 * Build-time constants. One replaces the initializer of the module-scope `const` of its name, or
 * defines that name for a file that does not declare it. Both happen in the tree, so positions in
 * the file do not move.
 */

import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import type { Expression, Literal, VariableDeclaration, WgslModule } from "../wgsl/ast.ts";
import { isConvertible } from "../wgsl/builtins/conversions.ts";
import { PREDECLARED } from "../wgsl/check/predeclared.ts";
import { convertValue } from "../wgsl/constants/evaluate.ts";
import { isReservedWord } from "../wgsl/syntax/keywords.ts";
import { parseNumberLiteral } from "../wgsl/syntax/numbers.ts";
import { BOOL, F16, F32, I32, type ScalarType, U32 } from "../wgsl/types.ts";
import * as messages from "./messages.ts";

/** A string is a WGSL literal, such as `"2.0"` or `"8u"`. */
export type ModuleConstants = Readonly<Record<string, number | boolean | string>>;

interface ScalarValue {
  readonly type: ScalarType;
  readonly value: number | bigint | boolean;
}

const CONCRETE_TYPES = [BOOL, I32, U32, F32, F16];

const IDENTIFIER = /^(?!_$|__)[_\p{XID_Start}]\p{XID_Continue}*$/u;

/** Returns the error in a constant's name or value, whichever module it is applied to. */
export function findConstantError(name: string, text: string): DiagnosticMessage | undefined {
  if (!IDENTIFIER.test(name) || isReservedWord(name)) return messages.invalidConstantName(name);
  return parseScalar(text) ? undefined : messages.invalidConstantValue(name, text);
}

function parseScalar(text: string): ScalarValue | undefined {
  if (text === "true" || text === "false") return { type: BOOL, value: text === "true" };
  const isNegative = text.startsWith("-");
  const literal = parseNumberLiteral(isNegative ? text.slice(1) : text);
  if (!("value" in literal) || (isNegative && literal.type === U32)) return undefined;
  return isNegative ? { ...literal, value: -literal.value } : literal;
}

/** Returns `module` with the values of `constants`, which must be valid, in its declarations. */
export function applyConstants(
  module: WgslModule,
  constants: ReadonlyMap<string, string>,
  report: DiagnosticCallback,
): WgslModule {
  if (constants.size === 0) return module;
  const declarations = module.declarations.map((declaration) => {
    const text = constants.get(declaration.name.text);
    return declaration.kind === "const" && text !== undefined
      ? replaceInitializer(declaration, text, report)
      : declaration;
  });
  return { ...module, declarations };
}

/** The constant keeps the type of its default: `2` for a default of `1.0` must not be an integer. */
function replaceInitializer(
  declaration: VariableDeclaration,
  text: string,
  report: DiagnosticCallback,
): VariableDeclaration {
  const { name, annotation, initializer } = declaration;
  if (!initializer) return declaration;
  const scalar = parseScalar(text) as ScalarValue;
  // Only the checker can resolve an alias.
  if (annotation && !PREDECLARED.has(annotation.name))
    return { ...declaration, initializer: createLiteral(initializer, scalar) };
  const type = annotation
    ? CONCRETE_TYPES.find((candidate) => candidate.name === annotation.name)
    : getLiteralType(initializer);
  if (!type) {
    report(name, messages.untypedConstant(name.text));
    return declaration;
  }
  const value = isConvertible(scalar.type, type)
    ? (convertValue(scalar.value, scalar.type, type) as ScalarValue["value"] | undefined)
    : undefined;
  if (value !== undefined)
    return { ...declaration, initializer: createLiteral(initializer, { type, value }) };
  report(initializer, messages.constantTypeMismatch(name.text, text, type));
  return declaration;
}

function getLiteralType(expression: Expression): ScalarType | undefined {
  if (expression.kind === "unary") return getLiteralType(expression.operand);
  return expression.kind === "literal" ? (expression.type as ScalarType) : undefined;
}

/** Returns a checked `const`, for a file that uses `name` without declaring it. */
export function declareConstant(name: string, text: string, span: Span): VariableDeclaration {
  const initializer = createLiteral(span, parseScalar(text) as ScalarValue);
  const { source, start, end, type } = initializer;
  return {
    kind: "const",
    source,
    start,
    end,
    name: { source, start, end, text: name },
    attributes: [],
    type,
    templateArgs: undefined,
    annotation: undefined,
    initializer,
    scope: "module",
    view: undefined,
  };
}

function createLiteral({ source, start, end }: Span, { type, value }: ScalarValue): Literal {
  return { kind: "literal", source, start, end, type, stage: "const", value, view: undefined };
}
