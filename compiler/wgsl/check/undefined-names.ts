/** Explains an undefined name as foreign syntax, a scoping error or a misspelling. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import { suggestName } from "../../diagnostics/suggest.ts";
import type {
  BlockStatement,
  Declaration,
  FunctionDeclaration,
  Identifier,
  VariableDeclaration,
} from "../ast.ts";
import type { ExtensionSet } from "../extensions.ts";
import { walkAst } from "../walk.ts";
import type { CheckerEnvironment } from "./environment.ts";
import { getForeignNameHint } from "./messages/foreign-names.ts";
import * as messages from "./messages/names.ts";
import { extensionNotEnabled } from "./messages/portability.ts";
import { isPredeclared, PREDECLARED } from "./predeclared.ts";

/** How an identifier is used, which determines the kinds of declaration to suggest. */
export type IdentifierUsage = "value" | "callee" | "type" | "template";

interface LookupContext {
  readonly visible: readonly Declaration[];
  readonly currentFunction: FunctionDeclaration | undefined;
  readonly environment: CheckerEnvironment | undefined;
  readonly extensions: ExtensionSet;
}

const TYPE_KINDS = ["struct", "alias", "type", "generator"];

const KINDS_BY_USAGE: Readonly<Record<IdentifierUsage, readonly string[]>> = {
  value: ["const", "override", "let", "var", "parameter"],
  callee: ["function", "builtin", ...TYPE_KINDS],
  type: TYPE_KINDS,
  template: ["const", "override", "enumerant", ...TYPE_KINDS],
};

function* generateCandidates(
  usage: IdentifierUsage,
  lookupContext: LookupContext,
): Generator<string> {
  const kinds = KINDS_BY_USAGE[usage];
  for (const { kind, name } of lookupContext.visible) if (kinds.includes(kind)) yield name.text;
  yield* lookupContext.environment?.listNames() ?? [];
  for (const [name, { kind }] of PREDECLARED)
    if (kinds.includes(kind) && isPredeclared(name, lookupContext.extensions)) yield name;
}

/** The names that a function body declares or assigns, in any scope. */
interface Locals {
  readonly declared: Map<string, VariableDeclaration>;
  readonly assigned: Set<string>;
}

const localsByBody = new WeakMap<BlockStatement, Locals>();

function listLocals(body: BlockStatement): Locals {
  const locals: Locals = { declared: new Map(), assigned: new Set() };
  walkAst(body, (node) => {
    if ("scope" in node) getOrInsertComputed(locals.declared, node.name.text, () => node);
    else if (node.kind === "assignment" || node.kind === "increment") {
      if (node.target?.kind === "identifier") locals.assigned.add(node.target.name);
    }
  });
  return locals;
}

export function explainUndefined(
  { name, start }: Identifier,
  usage: IdentifierUsage,
  lookupContext: LookupContext,
): DiagnosticMessage {
  const { currentFunction, environment } = lookupContext;
  const locals =
    currentFunction &&
    getOrInsertComputed(localsByBody, currentFunction.body, () => listLocals(currentFunction.body));
  const local = locals?.declared.get(name);
  // In `let speed = speed * 2;` the second `speed` does not refer to the local.
  const isInInitializer = local && local.start < start && start < local.end;
  const environmentMessage = (!local || isInInitializer) && environment?.explainUndefined?.(name);
  if (environmentMessage) return environmentMessage;
  if (local)
    return local.end > start ? messages.usedBeforeDeclaration(name) : messages.outOfScope(name);
  // As a value, a name such as `buffer` is more likely a user variable than a WGSL feature.
  const extension = usage !== "value" && PREDECLARED.get(name)?.extension;
  if (extension)
    return extensionNotEnabled(`\`${name}\``, extension, environment?.allowsExtensions);
  const localKeyword = locals?.assigned.has(name) ? "var" : "let";
  const declarationHint = messages.getDeclarationHint(name, usage, locals ? localKeyword : "const");
  const hint =
    getForeignNameHint(name) ??
    suggestName(name, generateCandidates(usage, lookupContext), declarationHint);
  return messages.notDefined(name, hint);
}
