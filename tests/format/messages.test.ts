import { type ESTree, parseSync, Visitor } from "rolldown/utils";
import { describe, expect, test } from "vitest";
import { formatCompiledMessage, formatMessage } from "../../format/messages.ts";
import { findMessages, readBrowserSources } from "../../scripts/messages/find-messages.ts";
import { expandShortMessages } from "../../tools/cli/short-messages.ts";
import { PACKAGE_ROOT } from "../support/directory.ts";

/** Three consecutive words, or two words in a string that also has a value or punctuation. */
const PROSE_PATTERN = /[a-z]{2,}[,:]? (?:\S+ [a-z]+|[a-z]+[,:]? \S)/i;

/** The start of each text that production bundles keep. */
const KEPT_TEXTS = [
  // Games show it to players.
  "WebGPU is not available.",
  "over HTTPS or on localhost.",
  // WGSL.
  "fn ",
];

/** The compiler's diagnostics include its phrases, and are never shortened. */
const COMPILER_PHRASES_PATH = /sprites\.ts$/;

function findUntaggedProse(path: string, source: string): string[] {
  const texts: string[] = [];
  const messages = findMessages(path, source);
  const contains = (outer: ESTree.Span, inner: ESTree.Span) =>
    outer.start <= inner.start && inner.end <= outer.end;
  const checkText = (node: ESTree.Span, text: string) => {
    const isTagged = messages.some(
      (message) => contains(message, node) && !message.values.some((span) => contains(span, node)),
    );
    if (!isTagged && PROSE_PATTERN.test(text)) texts.push(text);
  };
  new Visitor({
    Literal: (node) => checkText(node, typeof node.value === "string" ? node.value : ""),
    TemplateLiteral: (node) => checkText(node, node.quasis.map(({ value }) => value.raw).join("…")),
  }).visit(parseSync(path, source).program);
  return texts;
}

test("browser code writes each sentence as a `formatMessage` template", () => {
  const untagged = readBrowserSources(PACKAGE_ROOT)
    .filter(([path]) => !COMPILER_PHRASES_PATH.test(path))
    .flatMap(([path, source]) =>
      findUntaggedProse(path, source)
        .filter((text) => !KEPT_TEXTS.some((start) => text.startsWith(start)))
        .map((text) => `${path}: ${text}`),
    );
  expect(untagged).toEqual([]);
});

test("the search finds sentences in strings, templates and the values of a message", () => {
  const source = `
    fail("size is too large", \`\${name} must be finite\`, "pass depth");
    formatMessage\`it is tagged: \${isEmpty ? "it is not" : formatMessage\`so is this\`}\`;`;
  expect(findUntaggedProse("a.ts", source)).toEqual([
    "size is too large",
    "… must be finite",
    "it is not",
  ]);
});

test("concatenated templates are one message, with the id of the joined text", () => {
  const [joined, single, ...rest] = findMessages(
    "a.ts",
    `formatMessage\`a \${x} \` + formatMessage\`b\` + formatMessage\`\${y}\\n\`;
     formatMessage\`a \${first} b\${second}\\n\`;`,
  );
  expect(joined.strings).toEqual(["a ", " b", "\n"]);
  expect([joined.id, rest]).toEqual([single.id, []]);
});

describe("a short message", () => {
  const getId = (template: string) => findMessages("a.ts", `formatMessage\`${template}\``)[0].id;
  const shorten = (template: string, ...values: unknown[]) =>
    formatCompiledMessage(getId(template), () => undefined, ...values);
  const FAILED = `its pipeline failed: \${error}`;

  test.each(['a "quoted" \\ ["text"]', "two\nlines", "$& $1", "", "\ud800", undefined, [1, NaN]])(
    "expands to the full text with the value %j",
    (value) => {
      expect(expandShortMessages(`[code] clay: ${shorten(FAILED, value)} (main.js)`)).toBe(
        formatMessage`[code] clay: its pipeline failed: ${value} (main.js)`,
      );
    },
  );

  test("expands the messages in its values", () => {
    expect(expandShortMessages(shorten(FAILED, shorten(`HTTP status \${status}`, 404)))).toBe(
      "its pipeline failed: HTTP status 404",
    );
  });

  test("expands without its values if a log has truncated them", () => {
    expect(expandShortMessages(shorten(FAILED, "no entry point").slice(0, -9))).toBe(
      'its pipeline failed: …["no entr',
    );
  });

  test.each(["zzzzz", "constructor"])("is rejected with the unknown id %s", (id) => {
    expect(() => expandShortMessages(`shaderkiln#${id}[]`)).toThrow(
      `\`${id}\` is not a message id`,
    );
  });
});
