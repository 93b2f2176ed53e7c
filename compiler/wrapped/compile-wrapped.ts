/**
 * Compiles a surface or post shader whose header is parsed. Phases: parse, check, sandbox, entry
 * functions, uniformity, cost, print. `WrappedKind` holds the differences between the two kinds.
 */

import { type ByQuality, DEFAULT_QUALITY, type Quality } from "../../format/quality.ts";
import { type CostCaps, checkCost, getShaderCaps } from "../cost/caps.ts";
import { estimateFunctionCost } from "../cost/estimate.ts";
import { addCosts, ZERO_COST } from "../cost/operation-costs.ts";
import { withOverrideHints } from "../cost/overrides.ts";
import type { DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import { createFamily, type Family, type FamilyCost, TYPED_ENTRIES } from "../family.ts";
import { getDerivativeAdapter } from "../hd/derivatives.ts";
import type { ShaderHeader } from "../header/header.ts";
import { joinImportedDeclarations, loadImports } from "../imports/load.ts";
import { getSandboxedRules } from "../imports/rules.ts";
import type { CompileOptions } from "../options.ts";
import { listFrameValueUses } from "../prelude/frame-values.ts";
import { isInPrelude, isUserCode } from "../prelude/prelude.ts";
import { createRecord, type RecordParts } from "../record/create-record.ts";
import { mergeTierCode } from "../record/tiers.ts";
import { printUserChunks } from "../record/user-chunks.ts";
import { checkSandboxed, parseSandboxed } from "../sandbox/check-sandboxed.ts";
import { addQualityConstant } from "../sandbox/quality.ts";
import { checkVertexStage } from "../sandbox/stages.ts";
import { addOptionalMembers } from "../surface/optional-members.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { typeCheckModule } from "../wgsl/check/check.ts";
import { isCheckable } from "../wgsl/syntax/error-ranges.ts";
import { type EntryFunctions, findEntryFunctions } from "./entries.ts";
import { createRecoveryEnvironment, createShaderEnvironment } from "./environment.ts";
import type { WrappedKind } from "./kind.ts";
import { findRequirements } from "./requirements.ts";
import { compileTiers, mapTiers } from "./tiers.ts";
import { checkPixelUniformity } from "./uniformity.ts";
import { collectUsage } from "./usage.ts";

/** A shader that has passed all checks at one quality tier. */
interface CheckedTier {
  readonly entries: EntryFunctions;
  readonly cost: FamilyCost;
  /** The record fields of `profile: "hd"`. */
  readonly hdParts: Partial<RecordParts> | undefined;
}

export function compileWrapped(
  kind: WrappedKind,
  source: Source,
  ownHeader: ShaderHeader,
  options: CompileOptions,
  collector: DiagnosticCollector,
): Family | undefined {
  const report = withOverrideHints(options.overrideGlob ?? source.file, collector.report);
  const header = collector.hasErrors()
    ? undefined
    : joinImportedDeclarations(source, ownHeader, options.files, report);
  if (!header || collector.hasErrors()) {
    checkWithoutHeader(source, options, report);
    return undefined;
  }
  const results = compileTiers(source, report, (quality, tierCollector) =>
    checkTier(kind, source, header, options, quality, tierCollector),
  );
  if (collector.hasErrors()) return undefined;

  const tiers = results as ByQuality<CheckedTier>;
  const record = createRecord(source.file, header, createRecordParts(kind, header, tiers));
  const { entries, cost } = tiers.medium;
  const family: Family = {
    ...createFamily(header, record, cost, kind.computeMetadata?.(entries, header)),
    ...(record.tiers && { tierCosts: mapTiers((quality) => tiers[quality].cost) }),
  };
  TYPED_ENTRIES.set(family, entries);
  return family;
}

/** Reports the errors in the code of a shader whose header is invalid. */
function checkWithoutHeader(
  source: Source,
  { files }: CompileOptions,
  report: DiagnosticCallback,
): void {
  const module = parseSandboxed(source, report);
  if (!isCheckable(module)) return;
  const environment = loadImports(module, createRecoveryEnvironment(source), files, report);
  typeCheckModule(module, report, addQualityConstant(environment, source, DEFAULT_QUALITY));
}

/** Checking annotates the AST in place, so each tier parses the source again. */
function checkTier(
  kind: WrappedKind,
  source: Source,
  header: ShaderHeader,
  options: CompileOptions,
  quality: Quality,
  collector: DiagnosticCollector,
): CheckedTier | undefined {
  const { report } = collector;
  const module = parseSandboxed(source, report);
  if (!isCheckable(module)) return undefined;
  const settings = { quality, maxLoopIterations: options.maxLoopIterations };
  const environment = loadImports(
    module,
    createShaderEnvironment(kind, header),
    options.files,
    report,
    getSandboxedRules(settings),
  );
  checkSandboxed(module, environment, report, settings);
  const isCodeValid = !collector.hasErrors();
  kind.checkSettings?.(header, report);
  const entries = findEntryFunctions(module, kind.entries, header, report);
  if (!isCodeValid) return undefined;
  kind.checkCode?.(module, entries, header, report);

  const vertex = entries.get("vertex");
  const pixelEntries = [...entries.values()].filter((entry) => entry !== vertex);
  if (vertex) checkVertexStage(vertex, report);
  checkPreludeUses(kind, entries, header, report);
  checkPixelUniformity(module, pixelEntries, report);
  const cost = checkCosts(entries, pixelEntries, getShaderCaps(header, options, quality), report);
  if (collector.hasErrors()) return undefined;
  const hdParts = options.profile === "hd" ? kind.checkForHd?.(entries, report) : undefined;
  return { entries, cost, hdParts };
}

/** Only the code differs between tiers. Every other field covers what any tier uses. */
function createRecordParts(
  kind: WrappedKind,
  header: ShaderHeader,
  tiers: ByQuality<CheckedTier>,
): RecordParts {
  const printTier = ({ entries, hdParts }: CheckedTier): RecordParts["code"] => {
    const tierUsage = collectUsage(entries.values());
    const code = [
      ...kind.createRecordParts(header, tierUsage).code,
      printUserChunks([...entries.values()], header, hdParts && getDerivativeAdapter),
    ];
    return addOptionalMembers(code, tierUsage, header.varyings);
  };
  const distinctTiers = [...new Set(Object.values(tiers))];
  const usage = collectUsage(distinctTiers.flatMap(({ entries }) => [...entries.values()]));
  const frozen = [...new Set(distinctTiers.flatMap(({ hdParts }) => hdParts?.frozen ?? []))];
  return {
    ...kind.createRecordParts(header, usage),
    ...tiers.medium.hdParts,
    ...(frozen.length > 0 && { frozen }),
    ...findRequirements(header, usage),
    ...(distinctTiers.length === 1
      ? { code: printTier(tiers.medium) }
      : mergeTierCode(mapTiers((quality) => printTier(tiers[quality])))),
  };
}

/** Imported files can reference the whole prelude, so restrictions apply to reachable uses. */
function checkPreludeUses(
  kind: WrappedKind,
  entries: EntryFunctions,
  header: ShaderHeader,
  report: DiagnosticCallback,
): void {
  const reachableFunctions = sortCalleesFirst(entries.values()).filter(isUserCode);
  for (const call of reachableFunctions.flatMap(({ calls }) => calls)) {
    const callee = getCallee(call);
    const diagnostic =
      callee && isInPrelude(callee) && kind.checkPreludeName(callee.name.text, header);
    if (diagnostic) report(call.callee, diagnostic);
  }
  for (const { name, node } of listFrameValueUses(entries.values())) {
    const diagnostic = kind.checkPreludeName(name, header);
    if (diagnostic) report(node, diagnostic);
  }
}

function checkCosts(
  entries: EntryFunctions,
  pixelEntries: readonly FunctionDeclaration[],
  caps: CostCaps,
  report: DiagnosticCallback,
): FamilyCost {
  const vertex = entries.get("vertex");
  const pixelCost = pixelEntries.map(estimateFunctionCost).reduce(addCosts, ZERO_COST);
  checkCost(pixelCost, "pixel", pixelEntries, caps, report);
  if (vertex) checkCost(estimateFunctionCost(vertex), "vertex", [vertex], caps, report);
  const lightUnits = estimateFunctionCost(entries.get("light")).units;
  return { ...pixelCost, lightUnits, vertexUnits: estimateFunctionCost(vertex).units };
}
