/**
 * Name resolution, the first pass: binds every identifier to its declaration and records the
 * dependencies between module-scope declarations. Only this pass reports undefined names.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type {
  Attribute,
  BlockStatement,
  Declaration,
  FunctionDeclaration,
  Identifier,
  LoopStatement,
  ModuleDeclaration,
  SpannedName,
  VariableDeclaration,
  WgslModule,
} from "../ast.ts";
import type { ExtensionSet } from "../extensions.ts";
import { INVALID } from "../types.ts";
import { type AstNode, forEachChild } from "../walk.ts";
import { hasExpressionArguments } from "./attributes.ts";
import type { CheckerEnvironment } from "./environment.ts";
import * as messages from "./messages/names.ts";
import { isPredeclared, PREDECLARED } from "./predeclared.ts";
import { isBypassedByContinue, type LexicalScope, ScopeStack } from "./scope.ts";
import { explainUndefined, type IdentifierUsage } from "./undefined-names.ts";

/** Maps each module-scope declaration to its references to declarations of the same module. */
export type DependencyGraph = Map<ModuleDeclaration, Identifier[]>;

export function resolveNames(
  module: WgslModule,
  report: DiagnosticCallback,
  environment: CheckerEnvironment | undefined,
  extensions: ExtensionSet,
): DependencyGraph {
  return new NameResolver(report, environment, extensions).resolveModule(module);
}

function createPlaceholder(name: SpannedName): Declaration {
  return { ...name, kind: "external", name, attributes: [], type: INVALID };
}

class NameResolver {
  readonly #report: DiagnosticCallback;
  readonly #environment: CheckerEnvironment | undefined;
  readonly #extensions: ExtensionSet;
  readonly #scopes = new ScopeStack();
  readonly #moduleScope = this.#scopes.pushScope();
  #currentFunction: FunctionDeclaration | undefined;
  #uses: Identifier[] = [];
  /** The scope of the innermost loop, which a `continue` targets. */
  #loopScope: LexicalScope | undefined;

  constructor(
    report: DiagnosticCallback,
    environment: CheckerEnvironment | undefined,
    extensions: ExtensionSet,
  ) {
    this.#extensions = extensions;
    this.#report = report;
    this.#environment = environment;
  }

  resolveModule({ declarations, assertions }: WgslModule): DependencyGraph {
    const uses: DependencyGraph = new Map();
    for (const declaration of declarations) this.#declareName(declaration);
    for (const assertion of assertions) this.#visitNode(assertion);
    for (const declaration of declarations) {
      this.#uses = [];
      uses.set(declaration, this.#uses);
      this.#visitDeclaration(declaration);
    }
    return uses;
  }

  #declareName(declaration: Declaration): void {
    const previous = this.#scopes.declareName(declaration);
    if (previous === undefined) return;
    const { name } = declaration;
    this.#report(name, messages.duplicateDeclaration(declaration, previous));
    // Uses of the name are ambiguous. Binding them to an `INVALID` placeholder suppresses errors.
    this.#scopes.declareName(createPlaceholder(name));
  }

  #visitDeclaration(declaration: ModuleDeclaration): void {
    switch (declaration.kind) {
      case "function":
        this.#visitFunction(declaration);
        break;
      case "struct":
        for (const member of declaration.members) this.#visitAnnotated(member);
        break;
      case "alias":
        this.#visitAnnotated(declaration);
        break;
      default:
        this.#visitVariable(declaration);
    }
  }

  #visitAnnotated({
    attributes,
    annotation,
  }: Pick<VariableDeclaration, "attributes" | "annotation">): void {
    this.#visitAttributes(attributes);
    if (annotation) this.#visitIdentifier(annotation, "type");
  }

  #visitAttributes(attributes: readonly Attribute[]): void {
    for (const attribute of attributes) {
      if (hasExpressionArguments(attribute)) attribute.args.forEach(this.#visitNode);
    }
  }

  #visitVariable(variable: VariableDeclaration): void {
    this.#visitAnnotated(variable);
    this.#visitTemplate(variable.templateArgs);
    if (variable.initializer) this.#visitNode(variable.initializer);
  }

  #visitFunction(declaration: FunctionDeclaration): void {
    const { attributes, parameters, returnAttributes, returnAnnotation, body } = declaration;
    this.#visitAttributes(attributes);
    for (const parameter of parameters) this.#visitAnnotated(parameter);
    this.#visitAnnotated({ attributes: returnAttributes, annotation: returnAnnotation });
    this.#currentFunction = declaration;
    this.#scopes.pushScope();
    for (const parameter of parameters) this.#declareName(parameter);
    body.statements.forEach(this.#visitNode);
    this.#scopes.popScope();
    this.#currentFunction = undefined;
  }

  readonly #visitNode = (node: AstNode): void => {
    switch (node.kind) {
      case "literal":
        break;
      case "identifier":
        this.#visitIdentifier(node, "value");
        break;
      case "call":
        this.#visitIdentifier(node.callee, "callee");
        node.args.forEach(this.#visitNode);
        break;
      case "const":
      case "override":
      case "let":
      case "var":
        this.#visitVariable(node);
        this.#declareName(node);
        break;
      case "block":
        this.#visitBlock(node);
        break;
      case "loop":
      case "for":
      case "while":
        this.#visitLoop(node);
        break;
      case "continue":
        if (this.#loopScope) this.#loopScope.firstContinue ??= node;
        break;
      default:
        forEachChild(node, this.#visitNode);
    }
  };

  #visitBlock({ statements }: BlockStatement): void {
    this.#scopes.pushScope();
    statements.forEach(this.#visitNode);
    this.#scopes.popScope();
  }

  #visitLoop(loop: Extract<AstNode, { kind: "loop" | "for" | "while" }>): void {
    const outer = this.#loopScope;
    const scope = this.#scopes.pushScope();
    this.#loopScope = scope;
    if (loop.kind === "loop") this.#visitLoopBody(loop, scope);
    else forEachChild(loop, this.#visitNode);
    this.#scopes.popScope();
    this.#loopScope = outer;
  }

  #visitLoopBody({ body, continuing }: LoopStatement, scope: LexicalScope): void {
    body.statements.forEach(this.#visitNode);
    scope.inContinuing = true;
    if (continuing) this.#visitBlock(continuing);
  }

  #visitTemplate(args: Identifier["templateArgs"]): void {
    if (args === undefined) return;
    for (const arg of args) {
      if (arg.kind === "identifier") this.#visitIdentifier(arg, "template");
      else this.#visitNode(arg);
    }
  }

  #visitIdentifier(identifier: Identifier, usage: IdentifierUsage): void {
    const { name } = identifier;
    const binding = this.#scopes.lookup(name);
    identifier.target = binding?.declaration ?? this.#environment?.lookup(name);
    if (binding) {
      const { scope, declaration } = binding;
      if (scope === this.#moduleScope && declaration.kind !== "external") {
        this.#uses.push(identifier);
      }
      if (isBypassedByContinue(binding)) this.#report(identifier, messages.skippedByContinue(name));
    } else if (identifier.target === undefined && !isPredeclared(name, this.#extensions)) {
      const lookupContext = {
        visible: this.#scopes.listDeclarations(),
        currentFunction: this.#currentFunction,
        environment: this.#environment,
        extensions: this.#extensions,
      };
      this.#report(identifier, explainUndefined(identifier, usage, lookupContext));
      // The name belongs to an extension that is off, so later passes must not resolve it.
      if (PREDECLARED.has(name))
        identifier.target = createPlaceholder({ ...identifier, text: name });
    }
    this.#visitTemplate(identifier.templateArgs);
  }
}
