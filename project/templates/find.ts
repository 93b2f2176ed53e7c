/** Finds the templates tagged with shaderkiln's `wgsl`, by parsing and scope analysis. */

import { type ParserPlugin, parse } from "@babel/parser";
import type { Source } from "../../compiler/diagnostics/source.ts";
import { extractScripts } from "./components.ts";
import { COMPONENT_PATH, isTemplateHost } from "./filter.ts";

/** The subset of Babel's AST node that this file reads. */
export interface BabelNode {
  readonly type: string;
  readonly start: number;
  readonly end: number;
  readonly name?: string;
  readonly [key: string]: unknown;
}

export interface WgslTemplate {
  /** The offset of the whole tagged template expression, including the tag. */
  readonly start: number;
  readonly end: number;
  /** The raw text between the backticks. */
  readonly text: string;
  readonly textStart: number;
  /** The offset of the first `${`, if any. */
  readonly substitution: number | undefined;
}

export interface ParsedScript {
  /** The offset of the first statement, after any directives. */
  readonly start: number;
  readonly templates: readonly WgslTemplate[];
}

const TAG_ENTRY = "shaderkiln/scene";
const TAG = "wgsl";

/** Maps a local name to what it imports: the `wgsl` tag or the module namespace. */
type ImportBindings = ReadonlyMap<string, "tag" | "namespace">;

/** Returns `undefined` if `code` does not parse. The bundler reports that syntax error. */
export function findTemplates(
  code: string,
  path: string,
  isMarkup: boolean = COMPONENT_PATH.test(path),
): ParsedScript | undefined {
  const program = parseScript(isMarkup ? extractScripts(code) : code, path);
  if (!program) return undefined;
  const templates: WgslTemplate[] = [];
  const pending: [BabelNode, ImportBindings][] = [[program, collectImportBindings(program)]];
  for (const [node, outerBindings] of pending) {
    const shadowedNames = getDeclaredNames(node).filter((name) => outerBindings.has(name));
    const names = shadowedNames.length
      ? new Map([...outerBindings].filter(([name]) => !shadowedNames.includes(name)))
      : outerBindings;
    if (names.size === 0) continue;
    if (node.type === "TaggedTemplateExpression" && isWgslTag(node.tag as BabelNode, names)) {
      templates.push(toTemplate(node, code));
    } else for (const child of getChildNodes(node)) pending.push([child, names]);
  }
  templates.sort((a, b) => a.start - b.start);
  return { start: toNodeList(program.body)[0]?.start ?? 0, templates };
}

/** Returns `[]` for any file that is not a script with templates, or that does not parse. */
export function findSourceTemplates(source: Source): readonly WgslTemplate[] {
  return (isTemplateHost(source) && findTemplates(source.text, source.file)?.templates) || [];
}

export function parseScript(code: string, path: string): BabelNode | undefined {
  for (const dialect of getParserPluginSets(path)) {
    const plugins: ParserPlugin[] = ["decorators", "decoratorAutoAccessors", ...dialect];
    try {
      const options = { plugins, errorRecovery: true, attachComment: false };
      return parse(code, { ...options, sourceType: "module" }).program as unknown as BabelNode;
    } catch {}
  }
  return undefined;
}

/** A component's extension does not determine whether `<T>` starts a cast or a JSX element. */
function getParserPluginSets(path: string): ParserPlugin[][] {
  if (COMPONENT_PATH.test(path)) return [["typescript"], ["typescript", "jsx"]];
  if (path.endsWith(".tsx")) return [["typescript", "jsx"]];
  return /\.[cm]?ts$/.test(path) ? [["typescript"]] : [["jsx"]];
}

export function toNodeList(value: unknown): BabelNode[] {
  return [value]
    .flat()
    .filter((item): item is BabelNode => typeof (item as BabelNode)?.type === "string");
}

export function getChildNodes(node: BabelNode): BabelNode[] {
  return Object.values(node).flatMap(toNodeList);
}

function collectImportBindings(program: BabelNode): ImportBindings {
  const names = new Map<string, "tag" | "namespace">();
  for (const { type, source, specifiers } of toNodeList(program.body)) {
    if (type !== "ImportDeclaration" || (source as BabelNode).value !== TAG_ENTRY) continue;
    for (const specifier of toNodeList(specifiers)) {
      const local = (specifier.local as BabelNode).name as string;
      const imported = specifier.imported as BabelNode | undefined;
      if (specifier.type === "ImportNamespaceSpecifier") names.set(local, "namespace");
      else if ((imported?.name ?? imported?.value) === TAG) names.set(local, "tag");
    }
  }
  return names;
}

function isWgslTag(tag: BabelNode, names: ImportBindings): boolean {
  if (tag.type === "Identifier") return names.get(tag.name as string) === "tag";
  if (tag.type !== "MemberExpression" || tag.computed) return false;
  const { name = "" } = tag.object as BabelNode;
  return names.get(name) === "namespace" && (tag.property as BabelNode).name === TAG;
}

function toTemplate({ start, end, quasi }: BabelNode, code: string): WgslTemplate {
  const [first, second] = toNodeList((quasi as BabelNode).quasis) as [BabelNode, BabelNode?];
  const text = code.slice(first.start, end - 1);
  return { start, end, text, textStart: first.start, substitution: second && first.end };
}

/** Returns the names declared in the scope of a function, block, loop or `catch` clause. */
function getDeclaredNames(node: BabelNode): string[] {
  const statements = [
    node.body,
    node.init,
    node.left,
    toNodeList(node.cases).map((c) => c.consequent),
  ];
  const declarations = statements
    .flat(2)
    .flatMap(toNodeList)
    .filter(({ type }) => /^(?:Variable|Function|Class|TSEnum)Declaration$/.test(type));
  const variables = "params" in node ? getHoistedDeclarations(node) : [];
  const expressionName = node.type.endsWith("Expression") ? node.id : undefined;
  return [declarations, variables, node.params, node.param, expressionName]
    .flatMap(toNodeList)
    .flatMap(getBoundNames);
}

/** Returns the `var` declarations under `node`, which are hoisted to the function scope. */
function getHoistedDeclarations(node: BabelNode): BabelNode[] {
  return getChildNodes(node).flatMap((child) => {
    if (child.type === "VariableDeclaration") return child.kind === "var" ? child : [];
    return /Statement$|^SwitchCase$|^CatchClause$/.test(child.type)
      ? getHoistedDeclarations(child)
      : [];
  });
}

/** Returns the names bound by a declaration or a destructuring pattern. */
function getBoundNames(node: BabelNode): string[] {
  if (node.type === "Identifier") return [node.name as string];
  const { declarations, id, properties, value, elements, argument, left, parameter } = node;
  const parts = [declarations, id, properties, value, elements, argument, left, parameter];
  return parts.flatMap(toNodeList).flatMap(getBoundNames);
}
