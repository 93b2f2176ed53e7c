/** Describes how an HD host draws a shader or material: the `hd` key of `measure`'s output. */

import { applyAlphaMode } from "../../format/alpha-mode.ts";
import { type HdPath, hdPath } from "../../format/hd.ts";
import { isRendererSupported, type ModuleRecord } from "../../format/module.ts";
import type { FamilyRecord, MaterialRecord } from "../../format/record.ts";
import { resolveRenderState } from "../../format/render-state.ts";
import { applySurfaceBase } from "../../format/surface-base.ts";
import { DiagnosticCollector } from "../diagnostics/collector.ts";
import { type Family, TYPED_ENTRIES } from "../family.ts";
import { countCreatedPipelines, listPipelines } from "../scene/pipelines.ts";
import type { EntryFunctions } from "../wrapped/entries.ts";
import { passMissingHdRenderer, rawUnsupportedInHd } from "./messages.ts";
import { checkHdProfile } from "./profile.ts";

export interface HdDescription {
  readonly kind: Family["kind"];
  /** `null` unless `kind` is `surface`. */
  readonly path: HdPath | null;
  readonly drawn: boolean;
  /** The reason why `drawn` is false. */
  readonly fallback?: string;
  readonly passes: readonly string[];
  /** The variant name of each pipeline that a host can create for the shader. */
  readonly variants: readonly string[];
  /** The number of mesh-drawing pipelines that a single host creates. */
  readonly pipelines: number;
  /** `pipelines` plus the `hit`, `bake` and `vertex` variants. */
  readonly pipelinesWithRayTracing: number;
  /**
   * How a host that bakes shades ray hits; `null` unless `kind` is `surface`. `frozen` lists the
   * inputs that the bake holds constant. The `hit` variant holds none constant.
   */
  readonly rayHits: {
    readonly handling: "baked" | "baked-frozen";
    readonly frozen: readonly string[];
  } | null;
  /** Passes that the shader requires and that no host supports. */
  readonly pending: readonly string[];
  /** Diagnostic codes that the build and the runtime can report for the shader. */
  readonly codes: readonly string[];
}

const RAY_VARIANTS = ["hit", "bake", "vertex"];

/** `family` may have been compiled under either profile. `base` is the material's surface base. */
export function describeHd(
  family: Family,
  material: MaterialRecord,
  base?: FamilyRecord,
): HdDescription {
  const { kind } = family;
  if (kind === "surface") return describeSurface(family, material, base);
  if (kind === "raw")
    return { ...describeUnsupported(kind, rawUnsupportedInHd.message), pending: ["forward"] };
  const record = family.record as ModuleRecord;
  if (kind === "post") return describeScreenPasses(kind, [`effect-${record.slot}`], []);
  if (!isRendererSupported(record, "hd"))
    return describeUnsupported(kind, passMissingHdRenderer.message);
  return describeScreenPasses(kind, [`pass-${record.at}`], ["render.hd.pass-point-skipped"]);
}

/** Describes a non-surface shader, which has one pipeline per entry of `passes`. */
function describeScreenPasses(
  kind: Family["kind"],
  passes: string[],
  codes: string[],
): HdDescription {
  return {
    kind,
    path: null,
    drawn: passes.length > 0,
    passes,
    variants: passes.map(() => "main"),
    pipelines: passes.length,
    pipelinesWithRayTracing: passes.length,
    rayHits: null,
    pending: [],
    codes,
  };
}

function describeUnsupported(kind: Family["kind"], fallback: string): HdDescription {
  return { ...describeScreenPasses(kind, [], ["build.shader-hd-partial"]), fallback };
}

function describeSurface(
  family: Family,
  material: MaterialRecord,
  base?: FamilyRecord,
): HdDescription {
  const collector = new DiagnosticCollector();
  const entries = TYPED_ENTRIES.get(family) as EntryFunctions;
  const drawnRecord = applyAlphaMode(applySurfaceBase(family.record, base), material.alphaMode);
  const record = { ...drawnRecord, ...checkHdProfile(entries, collector.report) };
  const warnings = collector.all.map(({ code }) => code);
  const { alphaTest } = resolveRenderState(record, material);
  const { tonemap, frozen = [] } = record;
  const path = hdPath(record);
  const pipelines = listPipelines([{ family: record, material }]);
  const drawPipelines = pipelines.filter(({ variant }) => variant !== "merge");
  const rasterPipelines = drawPipelines.filter(({ variant }) => !RAY_VARIANTS.includes(variant));
  const hasVariantPrefix = (prefix: string): boolean =>
    drawPipelines.some(({ variant }) => variant.startsWith(prefix));
  return {
    kind: "surface",
    path,
    drawn: true,
    passes: getEnabledNames({
      "g-buffer": hasVariantPrefix("gbuffer"),
      forward: path === "forward-opaque",
      "transparent-sorted": hasVariantPrefix("forward") && path === "forward-blend",
      "transparent-oit": hasVariantPrefix("oit"),
      "shadow-cutout": hasVariantPrefix("gshadow") && alphaTest,
      particle: hasVariantPrefix("main-particles"),
    }),
    variants: pipelines.map(({ variant }) => variant),
    pipelines: countCreatedPipelines(rasterPipelines),
    pipelinesWithRayTracing: countCreatedPipelines(drawPipelines),
    rayHits: { handling: frozen.length > 0 ? "baked-frozen" : "baked", frozen },
    pending: [],
    codes: getEnabledNames({
      "build.shader-hd-partial": record.blend === "blend" && tonemap === false,
      "render.shader.downgraded": warnings.includes("render.shader.downgraded"),
      "shader-vertex-cracks": warnings.includes("shader-vertex-cracks"),
      "render.hd.user-rt-static": frozen.length > 0,
      "render.hd.user-shader-partial": hasVariantPrefix("oit") && tonemap === false,
    }),
  };
}

function getEnabledNames(flags: Record<string, boolean>): string[] {
  return Object.keys(flags).filter((name) => flags[name]);
}
