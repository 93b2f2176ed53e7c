/**
 * Rejects the constructs that the sandbox forbids. This pass runs on the checked AST, so a
 * user-defined function named `textureStore` is allowed. It also runs if the checker found errors,
 * because rejecting a whole construct is more useful than reporting the errors inside it.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { DiagnosticMessage, SpannedDiagnostic } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { getExternalRoot } from "../wgsl/analysis/externals.ts";
import type {
  Attribute,
  FunctionDeclaration,
  Identifier,
  ModuleDeclaration,
  WgslModule,
} from "../wgsl/ast.ts";
import { getSpanWithAttributes } from "../wgsl/check/attributes.ts";
import { isStageAttribute } from "../wgsl/check/stages.ts";
import type { Type } from "../wgsl/types.ts";
import { type AstNode, walkAst } from "../wgsl/walk.ts";
import * as messages from "./messages.ts";

const MAX_LOCAL_ELEMENTS = 64;

/** Reports `message` at `span`. `constructSpan` covers the whole rejected construct. */
type RejectCallback = (span: Span, message: DiagnosticMessage, constructSpan?: Span) => void;

/** Name patterns of the forbidden predeclared functions and types, with their diagnostics. */
const FORBIDDEN_NAMES: readonly (readonly [RegExp, (name: string) => DiagnosticMessage])[] = [
  [/^textureStore$/, messages.forbiddenTextureStore],
  [/^texture(?:Sample|Load|Gather|Dimensions|Num)/, messages.forbiddenTextureCall],
  [
    /^(?:texture_(?:\d|cube|depth|storage|multi|external)|sampler(?:_comparison)?$)/,
    messages.forbiddenHandleType,
  ],
  [
    /^atomic(?:$|[A-Z])|^(?:storage|workgroup|texture)Barrier$|^workgroupUniformLoad$/,
    messages.forbiddenSharedMemory,
  ],
  [/^arrayLength$/, messages.forbiddenArrayLength],
];

/** Whether the sandbox forbids the predeclared function or type `name`. */
export function isForbiddenName(name: string): boolean {
  return FORBIDDEN_NAMES.some(([pattern]) => pattern.test(name));
}

export function checkForbidden(module: WgslModule, reject: RejectCallback): void {
  for (const directive of module.directives)
    reject(directive, messages.forbiddenDirective(directive.kind));
  for (const declaration of module.declarations) checkDeclaration(declaration, reject);
}

function checkDeclaration(declaration: ModuleDeclaration, reject: RejectCallback): void {
  const diagnostic = findDeclarationError(declaration);
  if (diagnostic) reject(diagnostic.span, diagnostic, getSpanWithAttributes(declaration));
  else if (declaration.kind === "function") checkFunction(declaration, reject);
  else if (declaration.kind === "struct") {
    for (const member of declaration.members) checkIdentifier(member.annotation, member, reject);
  } else checkIdentifier(declaration.annotation, declaration, reject);
}

/** Returns a diagnostic if the declaration as a whole is forbidden. */
function findDeclarationError(declaration: ModuleDeclaration): SpannedDiagnostic | undefined {
  const { kind, attributes, name } = declaration;
  const stage = attributes.find(isStageAttribute);
  if (stage) return { ...messages.forbiddenEntryPoint(stage.name), span: stage };
  const binding = attributes.find((attribute) => /^(?:group|binding)$/.test(attribute.name));
  if (binding) return { ...messages.forbiddenBinding, span: binding };
  if (kind === "var") return { ...messages.forbiddenModuleVariable(name.text), span: declaration };
  return kind === "override"
    ? { ...messages.forbiddenOverride(name.text), span: declaration }
    : undefined;
}

function checkFunction(declaration: FunctionDeclaration, reject: RejectCallback): void {
  const { attributes, parameters, returnAnnotation, type, body } = declaration;
  checkAttributes(attributes, reject);
  for (const parameter of parameters) {
    checkIdentifier(parameter.annotation, parameter, reject);
    checkArraySize(parameter.type, parameter, reject);
  }
  if (returnAnnotation) {
    checkIdentifier(returnAnnotation, returnAnnotation, reject);
    checkArraySize(type, returnAnnotation, reject);
  }
  walkAst(body, (node) => checkNode(node, reject));
}

function checkNode(node: AstNode, reject: RejectCallback): void {
  switch (node.kind) {
    case "call":
      checkIdentifier(node.callee, node, reject);
      if (node.calleeKind === "constructor") checkArraySize(node.type, node.callee, reject);
      break;
    case "var":
    case "let":
    case "const":
      checkIdentifier(node.annotation, node, reject);
      checkArraySize(node.type, node.name, (span, message) => reject(span, message, node));
      break;
    case "assignment":
      // Even `_ = globals.table` would copy the array to a local variable.
      if (!node.target && getExternalRoot(node.value))
        checkArraySize(node.value.type, node.value, reject);
      break;
    case "discard":
      reject(node, messages.forbiddenDiscard);
      break;
    case "switch":
      checkAttributes([...node.attributes, ...node.bodyAttributes], reject);
      break;
    case "block":
    case "if":
    case "for":
    case "while":
    case "loop":
      checkAttributes(node.attributes, reject);
      break;
  }
}

function checkAttributes(attributes: readonly Attribute[], reject: RejectCallback): void {
  for (const attribute of attributes) {
    if (attribute.name === "diagnostic")
      reject(attribute, messages.forbiddenDirective("diagnostic"));
  }
}

/** Checks the name of a callee or type, and recursively its template arguments. */
function checkIdentifier(
  identifier: Identifier | undefined,
  constructSpan: Span,
  reject: RejectCallback,
): void {
  if (!identifier || identifier.target) return;
  const { name, templateArgs = [] } = identifier;
  const forbiddenEntry =
    /^[astw]/.test(name) && FORBIDDEN_NAMES.find(([pattern]) => pattern.test(name));
  if (forbiddenEntry) reject(identifier, forbiddenEntry[1](name), constructSpan);
  for (const argument of templateArgs) {
    if (argument.kind === "identifier") checkIdentifier(argument, constructSpan, reject);
  }
}

function checkArraySize(type: Type, span: Span, reject: RejectCallback): void {
  const elementCount = countElements(type);
  if (elementCount > MAX_LOCAL_ELEMENTS)
    reject(span, messages.arrayTooLarge(elementCount, MAX_LOCAL_ELEMENTS));
}

const structElementCounts = new WeakMap<Type, number>();

/** Returns the length of the longest array in `type`. Lengths of nested arrays are multiplied. */
function countElements(type: Type): number {
  if (type.kind === "array") return Number(type.count) * countElements(type.element) || 1;
  if (type.kind !== "struct") return 1;
  return getOrInsertComputed(structElementCounts, type, () =>
    type.members.reduce((maxCount, member) => Math.max(maxCount, countElements(member.type)), 1),
  );
}
