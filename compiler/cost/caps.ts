/** Shader cost caps by target platform, and the diagnostics for a shader that exceeds them. */

import type { Quality } from "../../format/quality.ts";
import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import type { ShaderHeader } from "../header/header.ts";
import { DEFAULT_TARGETS, type ProjectOptions, type TargetPlatform } from "../options.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { computeLineCosts, type LineCost } from "./line-costs.ts";
import type { Cost } from "./operation-costs.ts";
import type { LimitSuggestion } from "./overrides.ts";

export interface CostCaps {
  /** Exceeding this cap is a warning. */
  readonly soft: Cost;
  /** Exceeding this cap is an error. */
  readonly hard: Cost;
}

const LOW_END_CAPS: CostCaps = {
  soft: { units: 150, fetches: 4 },
  hard: { units: 600, fetches: 8 },
};
const HIGH_END_CAPS: CostCaps = {
  soft: { units: 400, fetches: 8 },
  hard: { units: 2000, fetches: 16 },
};

export const CAPS_BY_TARGET: Readonly<Record<TargetPlatform, CostCaps>> = {
  web: LOW_END_CAPS,
  mobile: LOW_END_CAPS,
  desktop: HIGH_END_CAPS,
};

const COST_METRICS = [
  { metric: "units", label: "cost units", singular: "unit", option: "costCapUnits" },
  { metric: "fetches", label: "texture fetches", singular: "fetch", option: "costCapFetches" },
] as const;

/**
 * Returns the strictest target's caps, or the desktop's for the `high` tier, raised by
 * `costCapUnits` and `costCapFetches`.
 */
export function capsFor(
  { targets = DEFAULT_TARGETS, ...options }: ProjectOptions,
  quality?: Quality,
): CostCaps {
  const isHighEnd =
    quality === "high" ||
    (targets.length > 0 && targets.every((target) => CAPS_BY_TARGET[target] === HIGH_END_CAPS));
  const { soft, hard } = isHighEnd ? HIGH_END_CAPS : LOW_END_CAPS;
  const units = Math.max(hard.units, options.costCapUnits || 0);
  return { soft, hard: { units, fetches: Math.max(hard.fetches, options.costCapFetches || 0) } };
}

/**
 * Returns the caps for one shader. A stock module can override the hard cap with `costCap`, and has
 * no separate soft cap, because a project cannot simplify it.
 */
export function getShaderCaps(
  { isStock, costCap }: ShaderHeader,
  options: ProjectOptions,
  quality: Quality,
): CostCaps {
  const caps = capsFor(options, quality);
  const hard = costCap ?? caps.hard;
  return isStock ? { soft: hard, hard } : caps;
}

/** Checks the `cost` of one shader stage against `caps`. Reports at the first of `entries`. */
export function checkCost(
  cost: Cost,
  invocationKind: "pixel" | "vertex",
  entries: readonly FunctionDeclaration[],
  caps: CostCaps,
  report: DiagnosticCallback,
): void {
  const findExceededMetrics = (cap: Cost) =>
    COST_METRICS.filter(({ metric }) => cost[metric] > cap[metric]);
  const isOverHard = findExceededMetrics(caps.hard).length > 0;
  const cap = isOverHard ? caps.hard : caps.soft;
  const exceededMetrics = findExceededMetrics(cap);
  const [primaryMetric] = exceededMetrics;
  const [entry] = entries;
  // A mesh has far fewer vertices than pixels, so only the hard cap applies to them.
  if (!primaryMetric || !entry || (invocationKind === "vertex" && !isOverHard)) return;

  const amounts = exceededMetrics.map(
    ({ metric, label }) => `${formatAmount(cost[metric])} ${label}`,
  );
  const limits = exceededMetrics.map(({ metric }) => formatAmount(cap[metric]));
  const lines = formatLineCosts(
    computeLineCosts(entries, primaryMetric.metric),
    primaryMetric,
    entry.source,
  );
  const requiredLimits = Object.fromEntries(
    exceededMetrics.map(({ option, metric }) => [option, Math.ceil(cost[metric])]),
  );
  const canRaise = isOverHard && Object.values(requiredLimits).every(Number.isSafeInteger);
  const message: DiagnosticMessage & LimitSuggestion = {
    code: isOverHard ? "shader-cost-over-cap" : "shader-cost-high",
    message: `a ${invocationKind} takes ${amounts.join(" and ")}, above the ${isOverHard ? "hard" : "soft"} cap of ${limits.join(" and ")}`,
    hint: isOverHard ? `simplify ${lines}` : `to lower it, simplify ${lines}`,
    ...(canRaise && { requiredLimits }),
  };
  report(entry.name, message);
}

function formatLineCosts(
  lines: readonly LineCost[],
  { metric, singular }: (typeof COST_METRICS)[number],
  shader: Source,
): string {
  const locations = lines.slice(0, 3).map(({ source, line, amount }) => {
    const location = source === shader ? `line ${line}` : `${source.file}:${line}`;
    return `${location} (${formatAmount(amount)} ${amount === 1 ? singular : metric})`;
  });
  return locations.length > 0 ? locations.join(", ") : "the calls between its functions";
}

function formatAmount(amount: number): string {
  return amount > 1e9 ? "over a billion" : String(amount);
}
