/** Checks attribute placement and arguments. The declaration's checker applies their semantics. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { Attribute, DiagnosticFilter, Expression } from "../ast.ts";
import type { ExtensionName } from "../extensions.ts";
import { INVALID, isInteger } from "../types.ts";
import { concretizeExpression, requireStage } from "./coercion.ts";
import { type CheckerContext, getExtensionError } from "./context.ts";
import { checkDiagnosticFilters } from "./directives.ts";
import { checkValue } from "./expressions.ts";
import * as messages from "./messages/attributes.ts";

export type AttributeTarget =
  | "function"
  | "parameter"
  | "return type"
  | "struct member"
  | "module-scope `var`"
  | "`override`"
  | "statement";

interface AttributeRule {
  readonly targets: readonly AttributeTarget[];
  /** An `index` is a constant integer of at least 0, and a `count` one of at least 1. */
  readonly argumentKind?: "index" | "count" | "sizes" | "keywords";
  readonly maxArguments?: number;
  readonly example: string;
  readonly extension?: ExtensionName;
}

const STAGE_IO: readonly AttributeTarget[] = ["parameter", "return type", "struct member"];

const RULES: ReadonlyMap<string, AttributeRule> = new Map(
  Object.entries<AttributeRule>({
    align: { targets: ["struct member"], argumentKind: "count", example: "@align(16)" },
    size: { targets: ["struct member"], argumentKind: "count", example: "@size(16)" },
    group: { targets: ["module-scope `var`"], argumentKind: "index", example: "@group(0)" },
    binding: { targets: ["module-scope `var`"], argumentKind: "index", example: "@binding(0)" },
    id: { targets: ["`override`"], argumentKind: "index", example: "@id(0)" },
    location: { targets: STAGE_IO, argumentKind: "index", example: "@location(0)" },
    blend_src: {
      targets: ["struct member"],
      argumentKind: "index",
      example: "@blend_src(0)",
      extension: "dual_source_blending",
    },
    builtin: { targets: STAGE_IO, argumentKind: "keywords", example: "@builtin(position)" },
    interpolate: {
      targets: STAGE_IO,
      argumentKind: "keywords",
      maxArguments: 2,
      example: "@interpolate(flat)",
    },
    invariant: { targets: STAGE_IO, example: "@invariant" },
    vertex: { targets: ["function"], example: "@vertex" },
    fragment: { targets: ["function"], example: "@fragment" },
    compute: { targets: ["function"], example: "@compute" },
    must_use: { targets: ["function"], example: "@must_use" },
    workgroup_size: {
      targets: ["function"],
      argumentKind: "sizes",
      maxArguments: 3,
      example: "@workgroup_size(8, 8)",
    },
    subgroup_size: {
      targets: ["function"],
      argumentKind: "sizes",
      example: "@subgroup_size(32)",
      extension: "subgroup_size_control",
    },
    diagnostic: {
      targets: ["function", "statement"],
      example: "@diagnostic(off, derivative_uniformity)",
    },
  }),
);

/** False if the arguments are context-dependent names, which no declaration can shadow. */
export function hasExpressionArguments({ name }: Attribute): boolean {
  const argumentKind = RULES.get(name)?.argumentKind;
  return argumentKind !== undefined && argumentKind !== "keywords";
}

/** Name indexes of long lists: a function's `@diagnostic`s are unbounded, and calls search them. */
const attributeIndexCache = new WeakMap<readonly Attribute[], Map<string, Attribute>>();

export function findAttribute(
  attributes: readonly Attribute[],
  name: string,
): Attribute | undefined {
  if (attributes.length <= RULES.size) {
    return attributes.find((attribute) => attribute.name === name);
  }
  const createIndex = (): Map<string, Attribute> =>
    new Map(attributes.map((attribute) => [attribute.name, attribute]));
  return getOrInsertComputed(attributeIndexCache, attributes, createIndex).get(name);
}

/** Extends a declaration's span, which starts after its attributes, to include them. */
export function getSpanWithAttributes({
  source,
  start,
  end,
  attributes,
}: Span & { readonly attributes: readonly Attribute[] }): Span {
  return { source, start: Math.min(start, attributes[0]?.start ?? start), end };
}

/** Returns the argument of a checked attribute such as `@location`, if present and valid. */
export function getAttributeNumber(
  attributes: readonly Attribute[],
  name: string,
): number | undefined {
  const arg = findAttribute(attributes, name)?.args[0];
  return arg?.type !== INVALID && typeof arg?.value === "number" ? arg.value : undefined;
}

/** Returns whether all `attributes` are well formed and allowed on `target`. */
export function checkAttributes(
  context: CheckerContext,
  attributes: readonly Attribute[],
  target: AttributeTarget,
): boolean {
  if (attributes.length === 0) return true;
  const seen = new Set<string>();
  const filters: DiagnosticFilter[] = [];
  let isValid = true;
  for (const attribute of attributes) {
    if (attribute.filter) filters.push(attribute.filter);
    else if (seen.has(attribute.name))
      context.report(attribute, messages.duplicateAttribute(attribute.name));
    seen.add(attribute.name);
    isValid = checkAttribute(context, attribute, target) && isValid;
  }
  if (filters.length > 0) checkDiagnosticFilters(filters, "attribute", context.report);
  return isValid;
}

function checkAttribute(
  context: CheckerContext,
  attribute: Attribute,
  target: AttributeTarget,
): boolean {
  const { name, args } = attribute;
  const rule = RULES.get(name);
  const error = rule
    ? (getExtensionError(context, `\`@${name}\``, rule.extension) ??
      getUsageError(attribute, rule, target))
    : messages.unknownAttribute(name, RULES.keys());
  if (error) {
    context.report(attribute, error);
    return false;
  }
  const takesNumber = rule?.argumentKind === "index" || rule?.argumentKind === "count";
  return !takesNumber || checkIntegerArgument(context, name, args[0] as Expression, rule);
}

function getUsageError(
  { name, args }: Attribute,
  rule: AttributeRule,
  target: AttributeTarget,
): DiagnosticMessage | undefined {
  const { targets, argumentKind, example } = rule;
  const [first] = args;
  const takesDepthMode =
    name === "builtin" && first?.kind === "identifier" && first.name === "frag_depth";
  const maxArguments = takesDepthMode ? 2 : (rule.maxArguments ?? 1);
  if (!targets.includes(target)) return messages.misplacedAttribute(name, targets);
  const hasValidArity = argumentKind
    ? args.length >= 1 && args.length <= maxArguments
    : args.length === 0;
  if (hasValidArity && (argumentKind !== "keywords" || args.every(isPlainIdentifier)))
    return undefined;
  return messages.invalidArguments(name, example);
}

function isPlainIdentifier(arg: Expression): boolean {
  return arg.kind === "identifier" && arg.templateArgs === undefined;
}

function checkIntegerArgument(
  context: CheckerContext,
  name: string,
  arg: Expression,
  rule: AttributeRule,
): boolean {
  const min = rule.argumentKind === "index" ? 0 : 1;
  const type = checkValue(context, arg);
  if (type !== INVALID && requireStage(context, arg, "const", `\`@${name}\``)) {
    if (!isInteger(type) || Number(arg.value) < min) {
      context.report(arg, messages.notAnInteger(name, min, rule.example));
    } else if (concretizeExpression(context, arg) !== INVALID) return true;
  }
  arg.type = INVALID;
  return false;
}
