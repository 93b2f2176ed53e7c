/** Runs a compiler phase for each quality tier, and merges the tiers' diagnostics. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { type ByQuality, QUALITY_TIERS, type Quality } from "../../format/quality.ts";
import {
  type DiagnosticCallback,
  DiagnosticCollector,
  type SpannedDiagnostic,
} from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import { dependsOnQuality } from "../sandbox/quality.ts";

export function mapTiers<Value>(getValue: (quality: Quality) => Value): ByQuality<Value> {
  return { low: getValue("low"), medium: getValue("medium"), high: getValue("high") };
}

/**
 * Calls `compileTier` once if `source` does not depend on `QUALITY`, and all tiers then have the
 * same result object. A diagnostic that only some tiers have gets their names as a prefix.
 */
export function compileTiers<Result>(
  source: Source,
  report: DiagnosticCallback,
  compileTier: (quality: Quality, collector: DiagnosticCollector) => Result,
): ByQuality<Result> {
  const collectors = mapTiers(() => new DiagnosticCollector());
  const medium = compileTier("medium", collectors.medium);
  if (!dependsOnQuality(source)) {
    for (const diagnostic of collectors.medium.all) report(diagnostic.span, diagnostic);
    return mapTiers(() => medium);
  }
  const results = mapTiers((quality) =>
    quality === "medium" ? medium : compileTier(quality, collectors[quality]),
  );
  const merged = new Map<string, { diagnostic: SpannedDiagnostic; tiers: Set<Quality> }>();
  for (const quality of QUALITY_TIERS) {
    for (const diagnostic of collectors[quality].all) {
      const { span, message } = diagnostic;
      const key = JSON.stringify([span.source.file, span.start, span.end, message]);
      getOrInsertComputed(merged, key, () => ({ diagnostic, tiers: new Set<Quality>() })).tiers.add(
        quality,
      );
    }
  }
  for (const { diagnostic, tiers } of merged.values()) {
    const prefix =
      tiers.size < QUALITY_TIERS.length ? `at ${[...tiers].join(" and ")} quality, ` : "";
    report(diagnostic.span, { ...diagnostic, message: prefix + diagnostic.message });
  }
  return results;
}
