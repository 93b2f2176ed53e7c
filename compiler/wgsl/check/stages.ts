/**
 * Shader stage restrictions. Each function records the first restriction that excludes each stage,
 * and inherits those of its callees. An entry point is then checked against its own record only.
 */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type {
  Attribute,
  CallExpression,
  FunctionDeclaration,
  Identifier,
  VariableDeclaration,
} from "../ast.ts";
import type { ShaderStage } from "../builtins/builtin.ts";
import { findAttribute } from "./attributes.ts";
import * as messages from "./messages/entry-points.ts";

export interface StageRestriction {
  /** Describes the restricted builtin, statement or variable, for the message. */
  readonly subject: string;
  readonly allowed: readonly ShaderStage[];
  /** The restricted use in this function, or the call through which it is reached. */
  readonly span: Span;
  readonly callee: string | undefined;
}

const STAGES: readonly ShaderStage[] = ["vertex", "fragment", "compute"];

/** A module-level side table, so that restrictions persist for calls from other modules. */
const restrictions = new WeakMap<FunctionDeclaration, Map<ShaderStage, StageRestriction>>();

export function isStageAttribute({ name }: Attribute): boolean {
  return STAGES.includes(name as ShaderStage);
}

/** Returns the shader stage of an entry point, or undefined for any other function. */
export function getShaderStage({ attributes }: FunctionDeclaration): ShaderStage | undefined {
  return attributes.length === 0
    ? undefined
    : STAGES.find((stage) => findAttribute(attributes, stage));
}

export function restrictStages(
  declaration: FunctionDeclaration,
  allowed: readonly ShaderStage[],
  span: Span,
  subject: string,
  callee?: string,
): void {
  const restrictionsByStage = getOrInsertComputed(
    restrictions,
    declaration,
    () => new Map<ShaderStage, StageRestriction>(),
  );
  for (const stage of STAGES) {
    if (!allowed.includes(stage) && !restrictionsByStage.has(stage)) {
      restrictionsByStage.set(stage, { subject, allowed, span, callee });
    }
  }
}

export function restrictByVariable(
  declaration: FunctionDeclaration,
  variable: VariableDeclaration,
  use: Identifier,
): void {
  const { view, type } = variable;
  const access = type.kind === "texture" ? type.access : view?.space === "storage" && view.access;
  if (view?.space === "workgroup") {
    restrictStages(declaration, ["compute"], use, `the workgroup variable \`${use.name}\``);
  } else if (access === "write" || access === "read_write") {
    restrictStages(
      declaration,
      ["fragment", "compute"],
      use,
      `the writable resource \`${use.name}\``,
    );
  }
}

export function inheritRestrictions(
  declaration: FunctionDeclaration,
  callee: FunctionDeclaration,
  call: CallExpression,
): void {
  for (const { allowed, subject } of restrictions.get(callee)?.values() ?? []) {
    restrictStages(declaration, allowed, call.callee, subject, call.callee.name);
  }
}

export function checkRestrictions(
  declaration: FunctionDeclaration,
  report: DiagnosticCallback,
): void {
  const stage = getShaderStage(declaration);
  const restriction = stage && restrictions.get(declaration)?.get(stage);
  if (restriction) report(restriction.span, messages.unsupportedInStage(stage, restriction));
}
