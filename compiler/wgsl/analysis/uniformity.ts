/**
 * Uniformity analysis: derivatives and barriers must be called in uniform control flow.
 *
 * Each function body is converted to a dependency graph and reduced to a summary, so analyzing a
 * call takes the same time whatever the size of the callee. A graph is built only for functions
 * that transitively call a derivative or barrier, and for their callees. Subgroup builtins have
 * their own diagnostic rule and their own uniform values, so a second run checks them.
 */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../../diagnostics/collector.ts";
import { getPosition } from "../../diagnostics/position.ts";
import { getSpanText } from "../../diagnostics/source.ts";
import type { CallExpression, FunctionDeclaration, Parameter, WgslModule } from "../ast.ts";
import { getAttributeKeywords } from "../check/stage-io.ts";
import { getShaderStage } from "../check/stages.ts";
import type { StructMember } from "../types.ts";
import { getCallee, summarizeCalleesFirst } from "./call-graph.ts";
import { UNIFORMITY } from "./messages.ts";
import { acceptsSubgroupUniform, getRequiredScope } from "./uniformity/calls.ts";
import type { UniformityRequirement } from "./uniformity/graph.ts";
import {
  applyFilter,
  type UniformityContext,
  type UniformityScope,
  type UniformitySeverity,
} from "./uniformity/state.ts";
import {
  getParameterViolations,
  summarizeFunction,
  type UniformitySummary,
} from "./uniformity/summary.ts";

interface UniformityOptions {
  /** Defaults to `group`. */
  readonly scope?: UniformityScope;
  /** Additional entry points, assumed to have uniform control flow and non-uniform arguments. */
  readonly entries?: readonly FunctionDeclaration[];
  /**
   * Struct members that are uniform in an entry point's arguments and in copies of them.
   * Summaries are cached by the identity of this set, so reuse the same instance.
   */
  readonly uniformMembers?: ReadonlySet<StructMember>;
  /** An error inside a foreign function is reported at the call that leads to that function. */
  isForeign?(declaration: FunctionDeclaration): boolean;
  /** Whether the result is always uniform. Such a function must not require uniformity itself. */
  isUniform?(declaration: FunctionDeclaration): boolean;
  /** Replaces `defaultMessage` for a `call` that requires uniform control flow. */
  formatMessage?(call: CallExpression, defaultMessage: DiagnosticMessage): DiagnosticMessage;
}

const NO_MEMBERS: ReadonlySet<StructMember> = new Set();
const EMPTY_SUMMARY: UniformitySummary = { violations: [], effects: [] };
const UNIFORM_BUILTINS = new Set([
  "workgroup_id",

  "num_workgroups",
  "num_subgroups",
]);
const MAX_QUOTE_LENGTH = 60;

interface ScopeCache {
  readonly summariesByMembers: WeakMap<ReadonlySet<StructMember>, UniformityContext["summaries"]>;
  readonly needsUniformity: WeakMap<FunctionDeclaration, boolean>;
}

const CACHES: Readonly<Record<UniformityScope, ScopeCache>> = {
  group: { summariesByMembers: new WeakMap(), needsUniformity: new WeakMap() },
  subgroup: { summariesByMembers: new WeakMap(), needsUniformity: new WeakMap() },
};

/** Requires `module` to be type-checked and free of errors. */
export function checkUniformity(
  module: WgslModule,
  report: DiagnosticCallback,
  options: UniformityOptions = {},
): void {
  for (const violation of findViolations(module, options)) {
    const { call, rule, severity } = violation;
    const defaultMessage = UNIFORMITY[rule](call.callee.name, describeCause(violation));
    const message = options.formatMessage?.(call, defaultMessage) ?? defaultMessage;
    report(call, severity === "error" ? message : { ...message, code: "shader-compile-warning" });
  }
}

/** Returns one violation per offending call, in `module` or in imported functions it calls. */
function findViolations(
  module: WgslModule,
  options: UniformityOptions,
): Iterable<UniformityRequirement> {
  const { entries = [] } = options;
  const context = createUniformityContext(module, options);
  const { needsUniformity } = CACHES[context.scope];
  const hasRequirement = ({ calls }: FunctionDeclaration): boolean =>
    calls.some((call) => {
      const callee = getCallee(call);
      return callee ? needsUniformity.get(callee) : getRequiredScope(call) === context.scope;
    });
  const summarizeCallee = (callee: FunctionDeclaration): UniformitySummary =>
    options.isUniform?.(callee) ? EMPTY_SUMMARY : summarizeFunction(context, callee);
  const violations = new Map<CallExpression, UniformityRequirement>();
  const declarations = new Set([...module.declarations, ...entries]);
  for (const declaration of declarations) {
    if (declaration.kind !== "function" || context.isForeign(declaration)) continue;
    if (!summarizeCalleesFirst(declaration, needsUniformity, hasRequirement)) continue;
    const summary = summarizeCalleesFirst(declaration, context.summaries, summarizeCallee);
    const isEntry = entries.includes(declaration) || getShaderStage(declaration);
    for (const violation of summary.violations.concat(
      isEntry ? getEntryViolations(context.scope, declaration, summary) : [],
    )) {
      if (violations.get(violation.call)?.severity !== "error")
        violations.set(violation.call, violation);
    }
    for (const callee of declaration.calls.map(getCallee)) if (callee) declarations.add(callee);
  }
  return violations.values();
}

function createUniformityContext(
  module: WgslModule,
  options: UniformityOptions,
): UniformityContext {
  const { scope = "group", uniformMembers = NO_MEMBERS, isForeign = () => false } = options;
  const { summariesByMembers } = CACHES[scope];
  const summaries = getOrInsertComputed(summariesByMembers, uniformMembers, () => new WeakMap());
  let severity: UniformitySeverity = "error";
  for (const directive of module.directives) {
    if (directive.kind === "diagnostic") severity = applyFilter(scope, severity, directive.filter);
  }
  const getModuleSeverity = ({ source }: FunctionDeclaration): UniformitySeverity =>
    source === module.source ? severity : "error";
  return { scope, uniformMembers, summaries, isForeign, getModuleSeverity };
}

function getEntryViolations(
  scope: UniformityScope,
  entry: FunctionDeclaration,
  summary: UniformitySummary,
): UniformityRequirement[] {
  const isUniformBuiltin = ({ attributes }: Pick<Parameter, "attributes">): boolean => {
    const [name = ""] = getAttributeKeywords(attributes, "builtin");
    if (name === "subgroup_size") return getShaderStage(entry) === "compute";
    return name === "subgroup_id"
      ? acceptsSubgroupUniform(scope, entry)
      : UNIFORM_BUILTINS.has(name);
  };
  return entry.parameters.flatMap((parameter, index) => {
    const { type } = parameter;
    const inputs = (type.kind === "struct" && type.declaration?.members) || [parameter];
    return inputs.every(isUniformBuiltin) ? [] : getParameterViolations(summary, index);
  });
}

/** Describes the non-uniform `condition` for use in a diagnostic message. */
function describeCause({ call, condition }: UniformityRequirement): string {
  if (!condition) return "one of its arguments";
  const { source, start } = condition;
  const [line] = getPosition(source, start);
  const location = source === call.source ? `line ${line}` : `line ${line} of ${source.file}`;
  const text = getSpanText(condition).replace(/\s+/g, " ");
  return text.length > MAX_QUOTE_LENGTH
    ? `the condition on ${location}`
    : `\`${text}\` (${location})`;
}
