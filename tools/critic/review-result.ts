/** Parses a critic's reply into scores, and computes the decision. */

import { z } from "zod";
import { UserError } from "../../project/file-system/user-error.ts";
import type { CostGateResult } from "./gate.ts";
import { parseJsonWithSchema, readSourceFile } from "./read.ts";
import { MAX_ROUNDS, MIN_PASSING_MEAN, MIN_PASSING_SCORE, type RubricItem } from "./rubric.ts";

interface Score {
  readonly id: string;
  readonly weight: number;
  readonly score: number;
  readonly note: string;
}

export interface ReviewResult {
  readonly scores: readonly Score[];
  readonly mean: number;
  readonly decision: "stop" | "revise" | "escalate";
}

const SCORE_SCHEMA = z.object({ score: z.number().min(0).max(10), note: z.string().default("") });

const NOTE_PATTERN = /"note"\s*:\s*"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;

/** The reply is a JSON object, either bare or in the last fenced code block of the text. */
export function readReply(path: string, items: readonly RubricItem[]): Score[] {
  // A note may quote code. Replace its backticks with JSON escapes, so they do not match a fence.
  const text = readSourceFile(path).text.replace(NOTE_PATTERN, (note) =>
    note.replaceAll("`", "\\u0060"),
  );
  const fenced = [...text.matchAll(/```\w*\s*(\{.*?)```/gs)].at(-1)?.[1];
  const json = fenced ?? text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
  if (!json) throw new UserError(`${path} contains no JSON block of scores`);
  const replySchema = z.object(Object.fromEntries(items.map(({ id }) => [id, SCORE_SCHEMA])));
  const scoresById = parseJsonWithSchema(replySchema, { file: path, text: json });
  return items.map(({ id, weight }) => ({
    id,
    weight,
    ...(scoresById[id] as z.output<typeof SCORE_SCHEMA>),
  }));
}

export function computeReviewResult(
  scores: readonly Score[],
  gate: CostGateResult,
  round: number,
): ReviewResult {
  const sumScores = (getTerm: (score: Score) => number): number =>
    scores.reduce((sum, score) => sum + getTerm(score), 0);
  // Rounded, so that floating-point error cannot put a mean of exactly 9 below the threshold.
  const mean = Number(
    (sumScores(({ weight, score }) => weight * score) / sumScores(({ weight }) => weight)).toFixed(
      6,
    ),
  );
  const meetsThresholds =
    mean >= MIN_PASSING_MEAN && scores.every(({ score }) => score >= MIN_PASSING_SCORE);
  const decision =
    meetsThresholds && gate.passes ? "stop" : round >= MAX_ROUNDS ? "escalate" : "revise";
  return { scores, mean, decision };
}
