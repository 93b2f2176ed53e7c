/**
 * Runs a review round: writes contact sheets and a prompt from the review inputs and, given a
 * reply, computes scores and a decision. It does not call a model.
 */

import { join } from "node:path";
import { UserError } from "../../project/file-system/user-error.ts";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import { type CostGateResult, checkCostGate } from "./gate.ts";
import { formatReviewPrompt, formatScoreTable } from "./pages.ts";
import { readReviewInputs } from "./review-inputs.ts";
import { computeReviewResult, type ReviewResult, readReply } from "./review-result.ts";
import { RUBRIC } from "./rubric.ts";

interface RoundInput {
  readonly materialName: string;
  readonly round: number;
  /** The directory of review inputs. Output is written to its `round-<n>` subdirectory. */
  readonly evidence: string;
  readonly reply: string | undefined;
  readonly target: "web" | "desktop";
}

export interface RoundResult extends Partial<ReviewResult> {
  readonly gate: CostGateResult;
  readonly written: readonly string[];
}

export async function runReviewRound({
  materialName,
  round,
  reply,
  target,
  ...input
}: RoundInput): Promise<RoundResult> {
  const evidence = await readReviewInputs(input.evidence);
  const sheetNames = evidence.sheets.map(({ name }) => name);
  const items = RUBRIC.filter(({ requiredSheets }) =>
    requiredSheets.every((name) => sheetNames.includes(name)),
  );
  if (items.length === 0)
    throw new UserError(`${input.evidence} contains no captures that can be scored`);
  const gate = checkCostGate(evidence, target);
  const reviewResult =
    reply === undefined ? undefined : computeReviewResult(readReply(reply, items), gate, round);

  const title = `${materialName}, round ${round}`;
  const files = new Map<string, string | Buffer>(
    evidence.sheets.map(({ name, png }) => [`${name}.png`, png]),
  );
  files.set("packet.md", formatReviewPrompt(title, evidence, items, gate));
  if (reviewResult) files.set("scores.md", formatScoreTable(title, reviewResult, gate));
  const written = Array.from(files, ([name, contents]) => {
    const path = join(input.evidence, `round-${round}`, name);
    writeFileAtomically(path, contents);
    return path;
  });
  return { ...reviewResult, gate, written };
}
