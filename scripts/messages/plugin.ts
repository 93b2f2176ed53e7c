/** Compiles each message to code whose text an application's production build removes. */

import { fileURLToPath } from "node:url";
import MagicString from "magic-string";
import type { Plugin } from "rolldown";
import { findMessages, MESSAGE_TAG } from "./find-messages.ts";

const FORMATTER_PATH = fileURLToPath(new URL("../../format/messages.ts", import.meta.url));

/**
 * Bundlers replace `process.env.NODE_ENV`. In production that empties the `try` block, so a minifier
 * removes the `catch` block too. Where nothing replaces it and `process` is undefined, the
 * `ReferenceError` selects the text. A `typeof process` guard would keep the text in every bundle.
 */
const printStringsGetter = (strings: readonly string[]): string =>
  `() => { try { if (process.env.NODE_ENV !== "production") throw 0; } ` +
  `catch { return ${JSON.stringify(strings)}; } }`;

export function compileMessages(): Plugin {
  return {
    name: "compile-messages",
    transform: {
      filter: { id: /\.ts$/, code: `${MESSAGE_TAG}\`` },
      handler(source, path) {
        const messages = findMessages(path, source);
        if (messages.length === 0) return undefined;
        const output = new MagicString(source);
        for (const { start, end, id, strings, values } of messages) {
          // Only the text between the values is replaced, because a value can be a message too.
          let text = `/*#__PURE__*/ formatCompiledMessage("${id}", ${printStringsGetter(strings)}`;
          let offset = start;
          for (const value of values) {
            output.update(offset, value.start, `${text}, `);
            [text, offset] = ["", value.end];
          }
          output.update(offset, end, `${text})`);
        }
        output.append(`\nimport { formatCompiledMessage } from ${JSON.stringify(FORMATTER_PATH)};`);
        return { code: output.toString(), map: output.generateMap({ hires: "boundary" }) };
      },
    },
  };
}
