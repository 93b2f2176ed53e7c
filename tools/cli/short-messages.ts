/** Expands the short messages of a production bundle to their full text. */

import { formatMessage, SHORT_MESSAGE_PREFIX } from "../../format/messages.ts";
import { MESSAGES } from "../generated/messages.ts";
import { UsageError } from "./arguments.ts";

const JSON_STRING = String.raw`"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[\da-f]{4})*"`;

/** The values are optional, because a log can truncate them and a shell can remove their quotes. */
const SHORT_MESSAGE = new RegExp(
  String.raw`${SHORT_MESSAGE_PREFIX}(\w+)(\[(?:${JSON_STRING}(?:,${JSON_STRING})*)?\])?`,
  "g",
);

/** Replaces each short message in `text`, including those that are values of another. */
export function expandShortMessages(text: string): string {
  return text.replace(SHORT_MESSAGE, (_, id: string, valuesJson = "[]") => {
    const strings = Object.hasOwn(MESSAGES, id) && MESSAGES[id];
    if (!strings) {
      throw new UsageError(
        `\`${id}\` is not a message id of this version`,
        "run the shaderkiln version that built the application",
      );
    }
    const values: string[] = JSON.parse(valuesJson);
    return formatMessage(
      strings,
      ...strings.slice(1).map((_, index) => expandShortMessages(values[index] ?? "…")),
    );
  });
}
