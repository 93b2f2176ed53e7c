/**
 * Each case in `messages/` is one source line with the error span between « and », then the code
 * and message, then the hint. It must produce only that diagnostic. Tint must reject it too, unless
 * a fourth line says "Tint accepts this".
 */

import { describe, expect, test } from "vitest";
import { checkWgsl } from "../../../compiler/check-wgsl.ts";
import { getTintError } from "../../support/oracles.ts";
import { readCaseFiles, toModule } from "./support.ts";

describe.each(readCaseFiles("messages"))("%s", (_, text) => {
  const cases = text.split("\n\n").map((block) => block.split("\n").map((line) => line.trim()));

  test.each(cases)("%s", async (...[source, message, hint, note]) => {
    const marked = toModule(source);
    const code = marked.replace(/[«»]/g, "");
    const actual = checkWgsl(code).map((diagnostic) => ({
      message: `${diagnostic.code}: ${diagnostic.message}`,
      hint: `hint: ${diagnostic.hint}`,
      span: [diagnostic.col, diagnostic.endCol],
    }));
    const span = [marked.indexOf("«") + 1, marked.indexOf("»")];
    expect(actual).toEqual([{ message, hint, span }]);
    expect((await getTintError(code)) === undefined).toBe(note === "Tint accepts this");
  });
});
