/** Metadata that a renderer uses to choose how to draw a family. */

import type { ShaderHeader } from "../header/header.ts";
import { isUserCode } from "../prelude/prelude.ts";
import { isDerivative } from "../sandbox/stages.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { collectUsage } from "../wrapped/usage.ts";
import { findInputDependencies } from "./input-dependencies.ts";

/** All fields except `usesVertex` and `bounds` describe the code reachable from `surface()`. */
export interface SurfaceMetadata {
  /** Whether the shader reads a world-space position or direction. */
  readonly readsWorldSpace: boolean;
  /** Whether the blend mode uses opacity. */
  readonly hasOpacity: boolean;
  /** Fields of `SurfaceInput`, and `params`, `instance`, `textures` or `depth`. */
  readonly opacityDependsOn: readonly string[];
  readonly usesVertex: boolean;
  /** The maximum vertex displacement in meters, or 0 without `vertex()`. */
  readonly bounds: number;
  /** Whether `dpdx`, `dpdy`, `fwidth` or `aa_step` is reachable. */
  readonly usesDerivatives: boolean;
  /** Whether user code calls `dpdx`, `dpdy` or `fwidth` directly. */
  readonly usesRawDerivatives: boolean;
  /** Whether the shader reads `screenUv` or its header has `reads`. */
  readonly usesScreenInputs: boolean;
}

const WORLD_FIELDS = ["worldPos", "normal", "tangent", "viewDir", "worldDdx", "worldDdy"];
const WORLD_INPUTS = [
  ...WORLD_FIELDS.map((field) => `SurfaceInput.${field}`),
  ...["camera.position", "camera.view", "camera.inverseView", "camera.viewProjection"],
  ...["model.matrix", "model.inverseMatrix", "model.normalMatrix", "sun.direction"],
];

export function computeSurfaceMetadata(
  surface: FunctionDeclaration,
  header: ShaderHeader,
): SurfaceMetadata {
  const usage = collectUsage([surface]);
  const derivativeCallers = sortCalleesFirst([surface]).filter(({ calls }) =>
    calls.some(isDerivative),
  );
  const hasOpacity = header.blend !== "opaque";
  return {
    readsWorldSpace: WORLD_INPUTS.some((name) => usage.has(name)),
    hasOpacity,
    opacityDependsOn: hasOpacity ? findInputDependencies(surface, "opacity") : [],
    usesVertex: header.bounds !== undefined,
    bounds: header.bounds ?? 0,
    usesDerivatives: derivativeCallers.length > 0,
    usesRawDerivatives: derivativeCallers.some(isUserCode),
    usesScreenInputs: header.reads !== undefined || usage.has("SurfaceInput.screenUv"),
  };
}
