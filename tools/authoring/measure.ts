/** Measures a shader's cost: static estimate, pipeline count, and GPU time where available. */

import { type CostCaps, capsFor } from "../../compiler/cost/caps.ts";
import type { Cost } from "../../compiler/cost/operation-costs.ts";
import type { FamilyCost } from "../../compiler/family.ts";
import { describeHd, type HdDescription } from "../../compiler/hd/describe.ts";
import type { TargetPlatform } from "../../compiler/options.ts";
import {
  countCreatedPipelines,
  estimatePrewarmTime,
  listPipelines,
} from "../../compiler/scene/pipelines.ts";
import { parseStockHeader } from "../../compiler/stock/modules.ts";
import { isStockName } from "../../compiler/stock/names.ts";
import type { SurfaceMetadata } from "../../compiler/surface/metadata.ts";
import { WRAPPED_KINDS } from "../../compiler/wrapped/kinds.ts";
import { mapTiers } from "../../compiler/wrapped/tiers.ts";
import type { ByQuality } from "../../format/quality.ts";
import { applySurfaceBase } from "../../format/surface-base.ts";
import type { Project } from "../../project/project.ts";
import type { LoadedMaterial } from "../preview/material.ts";
import { measureFullScreenTime } from "../preview/timer.ts";
import { loadMaterial, type ToolErrorResult } from "./open.ts";

const UNCAPPED = { costCapUnits: 1e9, costCapFetches: 1e9 };

/** A target's caps, and the strictest one that the shader meets. */
interface CapCheckResult extends CostCaps {
  readonly meets: "soft" | "hard" | "neither";
}

/** Each field is `null` for an unsandboxed shader, whose cost has no static bound. */
interface CostEstimate {
  readonly static: FamilyCost | null;
  readonly caps: Readonly<Record<"web" | "desktop", CapCheckResult>> | null;
  /** The cost on an HD host. It uses the `desktop` caps, as no HD host has been measured. */
  readonly hdStatic: (FamilyCost & CapCheckResult & { readonly calibrated: false }) | null;
  /** Each tier against its own caps, if the tiers differ. The other fields describe `medium`. */
  readonly tiers?: ByQuality<FamilyCost & CapCheckResult>;
}

export interface ShaderMeasurement extends CostEstimate {
  readonly ok: true;
  /** The cost of one `surface_base()` call, which the caps do not count. Absent without a base. */
  readonly surfaceBase?: Cost & { readonly module: string };
  readonly variants: readonly string[];
  /** Covers the material's `meshes` and `doubleSided`, including shadow pipelines. */
  readonly prewarm: { readonly pipelines: number; readonly milliseconds: number };
  /** GPU time added by a surface that fills 1920x1080. `null` for other kinds, or with no timer. */
  readonly measuredMsFullScreen: number | null;
  readonly meta: SurfaceMetadata | undefined;
  /** Present regardless of the project's `profile`. */
  readonly hd: HdDescription;
}

/**
 * A shader that exceeds a cap is recompiled without caps and measured too. The configured caps are
 * tried first, because the car paint material adapts its code to them.
 */
export async function measureShader(
  project: Project,
  { path }: { readonly path: string },
): Promise<ShaderMeasurement | ToolErrorResult> {
  const capped = loadMaterial(project, path);
  if (capped.ok) return measureLoadedMaterial(capped);
  if (!capped.diagnostics.some(({ code }) => code === "shader-cost-over-cap")) return capped;
  const loadedMaterial = loadMaterial(project.withFileSystem(project.fileSystem, UNCAPPED), path);
  return loadedMaterial.ok ? measureLoadedMaterial({ ...loadedMaterial, project }) : loadedMaterial;
}

export async function measureLoadedMaterial(
  loadedMaterial: LoadedMaterial,
): Promise<ShaderMeasurement> {
  const { family, material, surfaceBase } = loadedMaterial;
  const { kind, variants, meta, record } = family;
  const estimate = estimateCost(loadedMaterial);
  const pipelines = listPipelines([
    { family: applySurfaceBase(record, surfaceBase?.record), material },
  ]);
  // A shader that exceeds the desktop hard cap could hang the GPU.
  const canTime = kind === "surface" && estimate.caps?.desktop.meets !== "neither";
  return {
    ok: true,
    ...estimate,
    ...(surfaceBase && {
      surfaceBase: {
        module: surfaceBase.record.name,
        units: surfaceBase.cost.units,
        fetches: surfaceBase.cost.fetches,
      },
    }),
    variants,
    prewarm: {
      pipelines: countCreatedPipelines(pipelines),
      milliseconds: estimatePrewarmTime(pipelines),
    },
    measuredMsFullScreen: canTime ? await measureFullScreenTime(loadedMaterial) : null,
    meta,
    hd: describeHd(family, material, surfaceBase?.record),
  };
}

function estimateCost(loadedMaterial: LoadedMaterial): CostEstimate {
  const { project, family, shaderPath } = loadedMaterial;
  const { kind, cost, tierCosts, record } = family;
  const options = project.getCompileOptions(shaderPath);
  const stockCap = isStockName(record.name) ? parseStockHeader(record.name).costCap : undefined;
  const checkTarget = (target: TargetPlatform): CapCheckResult => {
    const { soft, hard } = capsFor({ ...options, targets: [target] });
    return checkCaps(cost, { soft, hard: stockCap ?? hard });
  };
  if (!WRAPPED_KINDS[kind]) return { static: null, caps: null, hdStatic: null };
  const caps = { web: checkTarget("web"), desktop: checkTarget("desktop") };
  const tiers =
    tierCosts &&
    mapTiers((quality) => ({
      ...tierCosts[quality],
      ...checkCaps(tierCosts[quality], capsFor(options, quality)),
    }));
  return {
    static: cost,
    caps,
    hdStatic: { ...cost, ...caps.desktop, calibrated: false },
    ...(tiers && { tiers }),
  };
}

function checkCaps(cost: Cost, { soft, hard }: CostCaps): CapCheckResult {
  const isWithinCap = ({ units, fetches }: Cost): boolean =>
    cost.units <= units && cost.fetches <= fetches;
  if (isWithinCap(soft)) return { soft, hard, meets: "soft" };
  return { soft, hard, meets: isWithinCap(hard) ? "hard" : "neither" };
}
