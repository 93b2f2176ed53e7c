/** Formats the two Markdown files of a review round: the critic's prompt and the score table. */

import type { CostGateResult } from "./gate.ts";
import type { ReviewInputs } from "./review-inputs.ts";
import type { ReviewResult } from "./review-result.ts";
import { RUBRIC, type RubricItem } from "./rubric.ts";

export function formatReviewPrompt(
  title: string,
  { brief, sheets }: ReviewInputs,
  items: readonly RubricItem[],
  gate: CostGateResult,
): string {
  const replyTemplate = items.map(({ id }) => `  "${id}": { "score": 0, "note": "" }`).join(",\n");
  return `# ${title}

Judge a real-time shader by the attached sheets alone.

## Brief

${(brief ?? "There is none: judge it by the material's name.").replace(/^/gm, "> ")}

## Sheets

${sheets.map(({ name, layout }) => `- \`${name}.png\`: ${layout}`).join("\n")}

## Cost, which is not for you to score

${describeGate(gate)}

## Questions

Score each from 0 to 10, where 9 is ready to ship. In each note, name the change that would help most.

${items.map(({ id, question }) => `- \`${id}\`: ${question}`).join("\n")}

End your reply with this block, filled in.

\`\`\`json
{
${replyTemplate}
}
\`\`\`
`;
}

export function formatScoreTable(
  title: string,
  { scores, mean, decision }: ReviewResult,
  gate: CostGateResult,
): string {
  const rows = RUBRIC.map(({ id, weight }) => {
    const { score = "n/a", note = "not captured" } =
      scores.find((scored) => scored.id === id) ?? {};
    return `| ${id} | ${weight} | ${score} | ${note.replace(/\s+/g, " ").replace(/[\\|<]/g, "\\$&")} |`;
  });
  return `# ${title}

| Item | Weight | Score | Note |
| --- | --- | --- | --- |
${rows.join("\n")}

The weighted mean is ${mean.toFixed(2)}. ${describeGate(gate)}

Decision: **${decision}**
`;
}

function describeGate({ passes, faults: violations, notes }: CostGateResult): string {
  const status = passes ? "The cost gate passes" : `The cost gate fails: ${violations.join("; ")}`;
  return `${status}${notes.map((note) => ` (${note})`).join("")}.`;
}
