/** Checks `const`, `override`, `let` and `var` declarations at module and function scope. */

import type { VariableDeclaration } from "../ast.ts";
import { getTypeSize } from "../layout.ts";
import { getTypeTraits } from "../traits.ts";
import { type AddressSpace, INVALID, type Type } from "../types.ts";
import {
  checkStoreType,
  checkValueType,
  resolveAccess,
  resolveSpaceName,
} from "./address-spaces.ts";
import { checkAttributes, findAttribute } from "./attributes.ts";
import { coerceExpression, concretizeExpression, requireStage } from "./coercion.ts";
import { type CheckerContext, reportInvalid, suggestExtension } from "./context.ts";
import { checkValue } from "./expressions.ts";
import { MAX_VARIABLE_BYTES } from "./limits.ts";
import * as messages from "./messages/variables.ts";
import { resolveType } from "./type-expressions.ts";

const CHECKS_BY_KIND = { const: checkConst, override: checkOverride, let: checkLet, var: checkVar };

export function checkVariable(context: CheckerContext, variable: VariableDeclaration): void {
  // The parser accepts attributes only on an `override` or a module-scope `var`.
  const attributeTarget = variable.kind === "override" ? "`override`" : "module-scope `var`";
  checkAttributes(context, variable.attributes, attributeTarget);
  const type = resolveDeclaredType(context, variable);
  if (type !== INVALID) variable.type = CHECKS_BY_KIND[variable.kind](context, variable, type);
}

/** Returns the annotated type, or else the initializer's, concretized except for a `const`. */
function resolveDeclaredType(context: CheckerContext, variable: VariableDeclaration): Type {
  const { kind, name, annotation, initializer } = variable;
  if (initializer) checkValue(context, initializer);
  if (annotation) {
    const type = resolveType(context, annotation);
    if (initializer === undefined) return type;
    const isValid = coerceExpression(context, initializer, type, () =>
      messages.initializerTypeMismatch(variable, type),
    );
    if (!isValid) initializer.type = INVALID;
    return type;
  }
  if (initializer === undefined)
    return reportInvalid(context, name, messages.missingTypeOrInitializer(variable));
  return kind === "const" ? initializer.type : concretizeExpression(context, initializer);
}

/** Returns whether the initializer is absent, or valid and evaluated no later than `maxStage`. */
function checkInitializerStage(
  context: CheckerContext,
  variable: VariableDeclaration,
  maxStage: "const" | "override",
): boolean {
  const { kind, name, initializer } = variable;
  if (initializer === undefined) return true;
  const consumer = `\`${kind} ${name.text}\``;
  return initializer.type !== INVALID && requireStage(context, initializer, maxStage, consumer);
}

function checkConst(context: CheckerContext, variable: VariableDeclaration, type: Type): Type {
  return checkInitializerStage(context, variable, "const") ? type : INVALID;
}

function checkOverride(context: CheckerContext, variable: VariableDeclaration, type: Type): Type {
  if (type.kind !== "scalar")
    return reportInvalid(context, variable.name, messages.invalidOverrideType(type));
  checkInitializerStage(context, variable, "override");
  return type;
}

function checkLet(context: CheckerContext, variable: VariableDeclaration, type: Type): Type {
  if (type.kind === "texture" || type.kind === "sampler") {
    if (context.extensions.has("texture_and_sampler_let")) return type;
    const error = messages.invalidLetType(type);
    return reportInvalid(
      context,
      variable.name,
      suggestExtension(context, error, "texture_and_sampler_let"),
    );
  }
  if (type.kind !== "pointer") {
    if (!getTypeTraits(type).constructible)
      return reportInvalid(context, variable.name, messages.invalidLetType(type));
    return checkValueType(context, variable.name, type) ? type : INVALID;
  }
  if (variable.initializer?.type === INVALID) return INVALID;
  variable.view = variable.initializer?.view;
  return type;
}

function checkVar(context: CheckerContext, variable: VariableDeclaration, type: Type): Type {
  const { name, annotation, initializer } = variable;
  const space = resolveAddressSpace(context, variable, type);
  const access = space && resolveAccess(context, space, variable.templateArgs?.[1]);
  if (!space || !access || !checkStoreType(context, annotation ?? name, type, space, access)) {
    return INVALID;
  }
  variable.view = { space, access, root: variable };
  if (space === "function") return addLocalSize(context, variable, type);
  if (space === "private") checkInitializerStage(context, variable, "override");
  else if (initializer) context.report(initializer, messages.initializerNotAllowed(space));
  checkBindingPoint(context, variable, space);
  return type;
}

/** Adds to `context.localBytes`. Reports only the variable that first exceeds the limit. */
function addLocalSize(context: CheckerContext, { name }: VariableDeclaration, type: Type): Type {
  const wasWithinLimit = context.localBytes <= MAX_VARIABLE_BYTES;
  context.localBytes += getTypeSize(type);
  if (wasWithinLimit && context.localBytes > MAX_VARIABLE_BYTES) {
    context.report(
      name,
      messages.localsTooLarge(name.text, context.localBytes, MAX_VARIABLE_BYTES),
    );
  }
  return type;
}

function resolveAddressSpace(
  context: CheckerContext,
  variable: VariableDeclaration,
  type: Type,
): AddressSpace | undefined {
  const { name, scope, templateArgs = [] } = variable;
  const [spaceArg, , extra] = templateArgs;
  if (spaceArg === undefined) {
    if (scope === "function") return "function";
    if (type.kind === "texture" || type.kind === "sampler") return "handle";
    context.report(name, messages.missingAddressSpace(variable));
    return undefined;
  }
  const space = resolveSpaceName(context, spaceArg);
  if (space && (space === "function") !== (scope === "function")) {
    context.report(spaceArg, messages.invalidAddressSpace(space, scope));
  } else if (extra) context.report(extra, messages.extraTemplateArgument);
  else return space;
  return undefined;
}

function checkBindingPoint(
  context: CheckerContext,
  variable: VariableDeclaration,
  space: AddressSpace,
): void {
  const { name, attributes } = variable;
  const [group, binding] = ["group", "binding"].map((attributeName) =>
    findAttribute(attributes, attributeName),
  );
  if (space === "private" || space === "workgroup" || space === "immediate") {
    const misplaced = group ?? binding;
    if (misplaced) context.report(misplaced, messages.notAResource(space));
  } else if (!group || !binding) context.report(name, messages.missingBindingPoint(name.text));
}
