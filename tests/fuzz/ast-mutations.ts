/** Mutations guided by the type-checked AST. Many produce a valid module. */

import type { Random } from "../../bench/support/random.ts";
import { getSpanText, type Span } from "../../compiler/diagnostics/source.ts";
import type { Expression, ModuleDeclaration, Statement } from "../../compiler/wgsl/ast.ts";
import { BOOL, formatType } from "../../compiler/wgsl/types.ts";
import { walkAst } from "../../compiler/wgsl/walk.ts";
import {
  ATTRIBUTES,
  BINARY_OPERATORS,
  BUILTINS,
  EXPRESSION_TEMPLATES,
  NUMBERS,
  STATEMENT_TEMPLATES,
  TYPES,
} from "./dictionary.ts";
import { replaceSpan } from "./token-mutations.ts";

/** The mutable nodes of one declaration. */
interface MutationSites {
  readonly expressions: Expression[];
  readonly statements: Statement[];
  /** The declaration, its parameters or members, and its local variables. */
  readonly declarations: (Span & { annotation?: Span })[];
}

function collectMutationSites(declaration: ModuleDeclaration): MutationSites {
  const sites: MutationSites = { expressions: [], statements: [], declarations: [declaration] };
  if (declaration.kind === "struct") sites.declarations.push(...declaration.members);
  if (declaration.kind === "function") sites.declarations.push(...declaration.parameters);
  const root = declaration.kind === "function" ? declaration.body : declaration.initializer;
  if (!root) return sites;
  walkAst(root, (node) => {
    if ("stage" in node) sites.expressions.push(node);
    if (node.kind === "block") sites.statements.push(...node.statements);
    if ("annotation" in node && node.annotation) sites.declarations.push(node);
  });
  return sites;
}

export function mutateTree(declarations: readonly ModuleDeclaration[], random: Random): string {
  // Weight by source length, which favors functions, where most errors can occur.
  const offset = random.nextInteger(0, declarations[0].source.text.length);
  const declaration =
    declarations.find(({ start, end }) => start <= offset && offset < end) ??
    random.pickItem(declarations);
  const sites = collectMutationSites(declaration);
  const randomValue = random.next();
  if (randomValue < 0.5 && sites.expressions.length > 0) return mutateExpression(sites, random);
  if (randomValue < 0.9 && sites.statements.length > 0) return mutateStatement(sites, random);
  return mutateDeclaration(sites, random);
}

/** Picks the text of an expression matching `predicate`. Prefers earlier ones, likely in scope. */
function pickExpressionText(
  sites: MutationSites,
  target: Span,
  random: Random,
  predicate = (_: Expression) => true,
): string {
  const candidates = sites.expressions.filter(predicate);
  const earlier = candidates.filter(({ start }) => start <= target.start).slice(-12);
  const picked = random.pickItem(
    earlier.length > 0 && random.nextBoolean(0.8) ? earlier : candidates,
  );
  if (!picked || random.nextBoolean(0.2)) return random.pickItem(NUMBERS);
  return picked.kind === "binary" ? `(${getSpanText(picked)})` : getSpanText(picked);
}

function mutateExpression(sites: MutationSites, random: Random): string {
  const target = random.pickItem(sites.expressions);
  const originalText = target.kind === "binary" ? `(${getSpanText(target)})` : getSpanText(target);
  const pickSameTypeExpression = () =>
    pickExpressionText(sites, target, random, ({ type }) => type === target.type);
  const generateConstant = () => `${formatType(target.type)}(${random.pickItem(["", ...NUMBERS])})`;
  const generateOperand = () =>
    random.pickItem([
      pickSameTypeExpression,
      pickSameTypeExpression,
      generateConstant,
      () => random.pickItem(NUMBERS),
    ])();
  const generateOperands = () =>
    Array.from({ length: random.pickItem([0, 0, 1, 2]) }, generateOperand);
  const mutations = [
    generateOperand,
    () => `(${originalText} ${random.pickItem(BINARY_OPERATORS)} ${generateOperand()})`,
    () => `${generateOperand()} ${random.pickItem(BINARY_OPERATORS)} ${originalText}`,
    () => `${random.pickItem(BUILTINS)}(${[originalText, ...generateOperands()]})`,
    () => `${random.pickItem(BUILTINS)}(${[generateConstant(), ...generateOperands()]})`,
    () =>
      random
        .pickItem(EXPRESSION_TEMPLATES)
        .replace(/[$#]/g, (placeholder) =>
          placeholder === "$" ? originalText : generateOperand(),
        ),
    () =>
      random
        .pickItem(EXPRESSION_TEMPLATES)
        .replace(/[$#]/g, (placeholder) =>
          placeholder === "$" ? originalText : generateOperand(),
        ),
  ];
  return replaceSpan(target, random.pickItem(mutations)());
}

function mutateStatement(sites: MutationSites, random: Random): string {
  const target = random.pickItem(sites.statements);
  const { text } = target.source;
  // A statement's span excludes its `;`.
  const includeSemicolon = ({ source, start, end }: Span) => ({
    source,
    start,
    end: end + Number(text[end] === ";"),
  });
  const originalText = getSpanText(includeSemicolon(target));
  const otherText = getSpanText(includeSemicolon(random.pickItem(sites.statements)));
  const fillPlaceholder = (placeholder: string) => {
    if (placeholder === "$") return originalText;
    if (placeholder === "#") return pickExpressionText(sites, target, random);
    if (random.nextBoolean(0.3))
      return pickExpressionText(sites, target, random, ({ type }) => type === BOOL);
    return `bool(${pickExpressionText(sites, target, random, ({ type }) => type.kind === "scalar")})`;
  };
  const mutations = [
    () => "",
    () =>
      random.pickItem([otherText, `${otherText} ${originalText}`, `${originalText} ${otherText}`]),
    () => originalText.replace(/^(let|var|const)\b/, random.pickItem(["let", "var", "const"])),
    ...Array(5).fill(() => random.pickItem(STATEMENT_TEMPLATES).replace(/[$#?]/g, fillPlaceholder)),
  ];
  return replaceSpan(includeSemicolon(target), random.pickItem(mutations)());
}

function mutateDeclaration(sites: MutationSites, random: Random): string {
  const target = random.pickItem(sites.declarations);
  const { annotation } = target;
  if (annotation && random.nextBoolean(0.7)) {
    return replaceSpan(annotation, random.pickItem(TYPES).replace("$", getSpanText(annotation)));
  }
  const originalText = getSpanText(target);
  const keyword = random.pickItem([
    "const",
    "override",
    "var<private>",
    "var<workgroup>",
    "var<uniform>",
  ]);
  const withNewKeyword = originalText.replace(/^(const|override|var<.*?>)/, keyword);
  return replaceSpan(
    target,
    withNewKeyword !== originalText
      ? withNewKeyword
      : `${random.pickItem(ATTRIBUTES)} ${originalText}`,
  );
}
