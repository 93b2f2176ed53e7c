/**
 * Alias analysis: a call must not access a variable through two aliases if either one writes it.
 * Each function's summary lists the module-scope variables and pointer parameters that it or its
 * callees read and write. Summaries are computed only for calls that pass pointers.
 */

import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type {
  CallExpression,
  Expression,
  FunctionDeclaration,
  MemoryView,
  Parameter,
  WgslModule,
} from "../ast.ts";
import { type AstNode, forEachChild } from "../walk.ts";
import { getCallee, summarizeCalleesFirst } from "./call-graph.ts";
import { ALIASING } from "./messages.ts";

type RootVariable = MemoryView["root"];

/** `write` subsumes `read`: it conflicts with every access that a read conflicts with. */
type AccessKind = "read" | "write";
type AccessMap = Map<RootVariable, AccessKind>;

const summaries = new WeakMap<FunctionDeclaration, AccessMap>();

/** Requires `module` to be type-checked and free of errors. */
export function checkAliasing(module: WgslModule, report: DiagnosticCallback): void {
  for (const declaration of module.declarations) {
    if (declaration.kind !== "function") continue;
    for (const call of declaration.calls) {
      const callee = getCallee(call);
      if (callee && call.args.some(isPointer)) checkCall(call, callee, report);
    }
  }
}

/** Returns how `callee` accesses the pointee of `parameter`, or undefined if it does not. */
export function getParameterAccess(
  callee: FunctionDeclaration,
  parameter: Parameter,
): AccessKind | undefined {
  return summarizeCalleesFirst(callee, summaries, summarizeAccesses).get(parameter);
}

function isPointer({ type }: Expression): boolean {
  return type.kind === "pointer";
}

function checkCall(
  call: CallExpression,
  callee: FunctionDeclaration,
  report: DiagnosticCallback,
): void {
  const calleeAccesses = summarizeCalleesFirst(callee, summaries, summarizeAccesses);
  const argumentAccesses: AccessMap = new Map();
  forEachPointerAccess(call, callee, (argument, root, accessKind) => {
    const names = [callee.name.text, root.name.text] as const;
    if (hasConflict(accessKind, argumentAccesses.get(root)))
      report(argument, ALIASING.aliasedPointers(...names));
    else if (hasConflict(accessKind, calleeAccesses.get(root)))
      report(argument, ALIASING.aliasedGlobal(...names));
    recordAccess(argumentAccesses, root, accessKind);
  });
}

function hasConflict(accessKind: AccessKind, other: AccessKind | undefined): boolean {
  return other !== undefined && (accessKind === "write" || other === "write");
}

function recordAccess(accesses: AccessMap, root: RootVariable, accessKind: AccessKind): void {
  if (accesses.get(root) !== "write") accesses.set(root, accessKind);
}

/** Visits each pointer argument that `callee` dereferences. `callee` must have a summary. */
function forEachPointerAccess(
  call: CallExpression,
  callee: FunctionDeclaration,
  visit: (argument: Expression, root: RootVariable, accessKind: AccessKind) => void,
): void {
  const calleeAccesses = summaries.get(callee);
  callee.parameters.forEach((parameter, index) => {
    const argument = call.args[index];
    const accessKind = calleeAccesses?.get(parameter);
    if (accessKind && argument?.view) visit(argument, argument.view.root, accessKind);
  });
}

function summarizeAccesses(declaration: FunctionDeclaration): AccessMap {
  const accesses: AccessMap = new Map();
  const addAccess = (root: RootVariable, accessKind: AccessKind): void => {
    if (root.kind === "parameter" || root.scope === "module")
      recordAccess(accesses, root, accessKind);
  };
  forEachAccess(declaration.body, addAccess);
  const callees = new Set<FunctionDeclaration>();
  for (const call of declaration.calls) {
    const callee = getCallee(call);
    const root = call.args[0]?.view?.root;
    if (callee) {
      callees.add(callee);
      forEachPointerAccess(call, callee, (_, argumentRoot, accessKind) =>
        addAccess(argumentRoot, accessKind),
      );
    } else if (root && !/^(arrayLength|buffer)/.test(call.callee.name)) {
      addAccess(root, /^atomic(?!Load)/.test(call.callee.name) ? "write" : "read");
    }
  }
  for (const callee of callees) {
    for (const [root, accessKind] of summaries.get(callee) as AccessMap) {
      if (root.kind !== "parameter") addAccess(root, accessKind);
    }
  }
  return accesses;
}

/** Visits the loads and stores in `body`, excluding those in its callees. */
function forEachAccess(
  body: AstNode,
  onAccess: (root: RootVariable, accessKind: AccessKind) => void,
): void {
  const visitNode = (node: AstNode): void => {
    if (node.kind === "assignment" || node.kind === "increment") {
      if (node.target?.view) onAccess(node.target.view.root, "write");
    } else if ("stage" in node && node.view) {
      if (!isPointer(node)) onAccess(node.view.root, "read");
      visitIndices(node);
      return;
    } else if (node.kind === "member" && node.base.view) {
      // A swizzle of several components loads the vector, also through a pointer.
      onAccess(node.base.view.root, "read");
    }
    forEachChild(node, visitNode);
  };
  // An access chain or an address-of operator loads only its indices and buffer offsets.
  const visitIndices = (reference: Expression): void => {
    if (reference.kind === "index") visitNode(reference.index);
    if (reference.kind === "index" || reference.kind === "member") visitIndices(reference.base);
    if (reference.kind === "unary") visitIndices(reference.operand);
    if (reference.kind === "call") reference.args.forEach(visitNode);
  };
  visitNode(body);
}
