/** Two manual pages are generated from tables. `vitest run tests/docs -u` regenerates them. */

import { expect, test } from "vitest";
import { CODES } from "../../compiler/diagnostics/codes.ts";
import { formatWithOptionalMembers } from "../../compiler/surface/optional-members.ts";
import { PRELUDE_ENTRIES } from "../../prelude/generated/declarations.ts";
import { RUNTIME_CODES } from "../../tools/cli/runtime-codes.ts";

const joinBlocks = (...blocks) => `${blocks.flat(2).join("\n\n")}\n`;

test("docs/errors.md has every code", async () => {
  const formatCodeSections = (codes) =>
    Object.entries(codes).map(([code, { severity, summary, explanation, next }]) => [
      `### \`${code}\``,
      `*${severity === "error" ? "Error" : "Warning"}.* ${summary}`,
      `${explanation} ${next}`,
    ]);
  const text = joinBlocks(
    "# Errors",
    "A diagnostic is `{ file, code, severity, line, col, endLine, endCol, message, hint, next }`. Lines and columns start at 1, columns count Unicode scalar values, and the end is exclusive. `shaderkiln explain <code>` prints an entry of this page.",
    "## At build time",
    formatCodeSections(CODES),
    "## At run time",
    "The runtime passes these to `onReport`, once per subject. A message that starts with `shaderkiln#` is from a [production bundle](runtime.md#messages-in-production).",
    formatCodeSections(RUNTIME_CODES),
  );
  await expect(text).toMatchFileSnapshot("../../docs/errors.md");
});

test("docs/prelude.md has every public declaration, each with its description", async () => {
  const entries = PRELUDE_ENTRIES.filter(({ topic }) => topic);
  expect(entries.filter(({ doc }) => !doc)).toEqual([]);
  const sections = [...new Set(entries.map(({ topic }) => topic))].map((topic) => {
    const topicEntries = entries.filter((entry) => entry.topic === topic);
    const structs = topicEntries.filter(({ code }) => code.startsWith("struct"));
    const rows = topicEntries
      .filter((entry) => !structs.includes(entry))
      .map(
        ({ code, doc }) =>
          `| \`${code.replace(/^fn |\s*(?:\{[\s\S]*|=.*)$/g, "").replace(/\s+/g, " ")}\` | ${doc} |`,
      );
    return [
      `## ${topic[0].toUpperCase()}${topic.slice(1)}`,
      ...structs.map(
        ({ name, code, doc }) =>
          `${doc}\n\n\`\`\`wgsl\n${formatWithOptionalMembers(name, code)}\n\`\`\``,
      ),
      ...(rows.length > 0 ? [["| Name | Meaning |", "| --- | --- |", ...rows].join("\n")] : []),
    ];
  });
  const text = joinBlocks(
    "# The prelude",
    "Every shader can use these without an import. Only what it names is compiled in.",
    sections,
  );
  await expect(text).toMatchFileSnapshot("../../docs/prelude.md");
});
