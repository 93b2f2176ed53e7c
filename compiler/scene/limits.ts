/** Per-scene limits. They exist because all pipelines of a level are created at once. */

import { FAMILY_COUNT_WARNING_THRESHOLD } from "../../format/limits.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import type { TargetPlatform } from "../options.ts";
import * as messages from "./messages.ts";
import {
  countCreatedPipelines,
  type DrawDescriptor,
  estimatePrewarmTime,
  listPipelines,
  MILLISECONDS_PER_PIPELINE,
} from "./pipelines.ts";

const MAX_FAMILIES = 128;
const PREWARM_WARNING_MS = 400;

/** The maximum number of pipelines that a scene can have without a warning. */
export const MAX_PREWARM_PIPELINES: number = Math.floor(
  PREWARM_WARNING_MS / MILLISECONDS_PER_PIPELINE,
);

/** Reports at the first entry over the limit. Identical shaders count as one family. */
export function checkFamilyCount(
  draws: readonly (DrawDescriptor & { span: Span })[],
  targets: readonly TargetPlatform[],
  report: DiagnosticCallback,
): void {
  if (targets.every((target) => target === "desktop")) return;
  const firstUses = new Map<string, Span>();
  for (const { family, span } of draws) {
    if (!firstUses.has(family.hash)) firstUses.set(family.hash, span);
  }
  const spans = [...firstUses.values()];
  const errorSpan = targets.includes("web") && spans[MAX_FAMILIES];
  const warningSpan = spans[FAMILY_COUNT_WARNING_THRESHOLD];
  if (errorSpan) report(errorSpan, messages.tooManyFamilies(spans.length, MAX_FAMILIES));
  else if (warningSpan)
    report(warningSpan, messages.highFamilyCount(spans.length, FAMILY_COUNT_WARNING_THRESHOLD));
}

export function checkPrewarmTime(
  draws: readonly DrawDescriptor[],
  span: Span,
  report: DiagnosticCallback,
): void {
  const pipelines = listPipelines(draws);
  const milliseconds = estimatePrewarmTime(pipelines);
  if (milliseconds <= PREWARM_WARNING_MS) return;
  report(
    span,
    messages.slowPrewarm(countCreatedPipelines(pipelines), milliseconds, PREWARM_WARNING_MS),
  );
}
