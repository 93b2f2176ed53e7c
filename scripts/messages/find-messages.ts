/** Finds the `formatMessage` templates in the source of browser code. */

import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ESTree, parseSync, Visitor } from "rolldown/utils";

export const MESSAGE_TAG = "formatMessage";

/** The directories whose code can be in a game's bundle. */
const BROWSER_SOURCES = "{format,runtime,renderer,adapters}/**/*.ts";

const ID_LENGTH = 5;

export interface Message extends ESTree.Span {
  /** A hash of `strings`, so a message has the same id in every release that has its text. */
  readonly id: string;
  /** The text around the values: one more element than `values`. */
  readonly strings: readonly string[];
  readonly values: readonly ESTree.Span[];
}

/** Returns the templates that `node` concatenates, unless one of its operands has no tag. */
function listTemplates(node: ESTree.Node): ESTree.TemplateLiteral[] | undefined {
  if (node.type === "TaggedTemplateExpression") {
    const { tag, quasi } = node;
    return tag.type === "Identifier" && tag.name === MESSAGE_TAG ? [quasi] : undefined;
  }
  if (node.type !== "BinaryExpression" || node.operator !== "+") return undefined;
  const [left, right] = [listTemplates(node.left), listTemplates(node.right)];
  return left && right && [...left, ...right];
}

function createMessage(
  { start, end }: ESTree.Span,
  templates: readonly ESTree.TemplateLiteral[],
): Message {
  const strings = [""];
  for (const { quasis } of templates) {
    const [first, ...rest] = quasis.map(({ value }) => value.cooked ?? value.raw);
    strings.push(`${strings.pop()}${first}`, ...rest);
  }
  const digest = BigInt(`0x${hash("sha256", JSON.stringify(strings))}`);
  const id = digest.toString(36).slice(-ID_LENGTH);
  return { start, end, id, strings, values: templates.flatMap(({ expressions }) => expressions) };
}

/** Returns the messages of one file, including those that are values of another. */
export function findMessages(path: string, source: string): Message[] {
  const messages: Message[] = [];
  const visitedTemplates = new Set<ESTree.TemplateLiteral>();
  const visitExpression = (node: ESTree.Node): void => {
    const templates = listTemplates(node);
    if (!templates || templates.some((template) => visitedTemplates.has(template))) return;
    for (const template of templates) visitedTemplates.add(template);
    messages.push(createMessage(node, templates));
  };
  new Visitor({
    BinaryExpression: visitExpression,
    TaggedTemplateExpression: visitExpression,
  }).visit(parseSync(path, source).program);
  return messages;
}

/** Returns the path, relative to `root`, and the text of each source file of browser code. */
export function readBrowserSources(root: string): [path: string, source: string][] {
  return globSync(BROWSER_SOURCES, { cwd: root })
    .sort()
    .map((path) => [path, readFileSync(join(root, path), "utf8")]);
}

/** Returns the strings of every message, by id. */
export function createMessageCatalog(root: string): Record<string, readonly string[]> {
  const catalog: Record<string, readonly string[]> = {};
  for (const [path, source] of readBrowserSources(root)) {
    if (!source.includes(MESSAGE_TAG)) continue;
    for (const { id, strings } of findMessages(path, source)) {
      if (catalog[id] && JSON.stringify(catalog[id]) !== JSON.stringify(strings)) {
        throw new Error(`${path}: "${strings.join("…")}" has the id ${id} of another message.`);
      }
      catalog[id] = strings;
    }
  }
  return catalog;
}
