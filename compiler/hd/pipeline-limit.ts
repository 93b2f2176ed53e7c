/** The per-shader pipeline limit. Only the HD profile has enough variants to exceed it. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import {
  countCreatedPipelines,
  type DrawDescriptor,
  listDrawPasses,
  listPipelines,
} from "../scene/pipelines.ts";
import * as messages from "./messages.ts";

const MAX_PIPELINES = 10;

/** Reports once per shader, at the first material that makes it exceed `MAX_PIPELINES`. */
export function checkVariantCap(
  draws: readonly (DrawDescriptor & { span: Span })[],
  report: DiagnosticCallback,
): void {
  /** By family hash, the draws so far that each added at least one pipeline. */
  const drawsByFamily = new Map<string, DrawDescriptor[]>();
  for (const draw of draws.flatMap(listDrawPasses).filter(({ family }) => family.profile)) {
    const previousDraws = drawsByFamily.get(draw.family.hash) ?? [];
    const [countBefore, countAfter] = [
      countUnsharedPipelines(previousDraws),
      countUnsharedPipelines([...previousDraws, draw]),
    ];
    if (countAfter > countBefore) drawsByFamily.set(draw.family.hash, [...previousDraws, draw]);
    if (countBefore <= MAX_PIPELINES && countAfter > MAX_PIPELINES) {
      report(draw.span, messages.tooManyPipelines(countAfter, MAX_PIPELINES));
    }
  }
}

/** Excludes pipelines that all shaders share, which have a `family` of `null`. */
function countUnsharedPipelines(draws: readonly DrawDescriptor[]): number {
  return countCreatedPipelines(listPipelines(draws).filter(({ family }) => family !== null));
}
