/** Selects the wrapper features that a shader needs. Unused features are not linked. */

import type { Feature } from "../../format/chunk.ts";
import { hasMoreInstanceFloats } from "../../format/instance-values.ts";
import * as chunks from "../../prelude/generated/chunks.ts";
import type { ShaderHeader } from "../header/header.ts";
import { readsCameraMatrices } from "../wrapped/requirements.ts";
import type { PreludeUsage } from "../wrapped/usage.ts";

type FeatureRule = readonly [Feature, (header: ShaderHeader, usage: PreludeUsage) => boolean];

const createUsagePredicate =
  (...names: string[]): FeatureRule[1] =>
  (_, usage) =>
    names.some((name) => usage.has(name));

/** These also apply to the fallback pipeline, so they may depend only on the header. */
export const WRAPPER_FEATURES: readonly FeatureRule[] = [
  [chunks.entryPoints, () => true],
  [chunks.lit, ({ model }) => model === "lit"],
  [chunks.stylized, ({ model }) => model === "stylized"],
  [chunks.emissionOnly, ({ model, blend }) => model === "unlit" && blend === "add"],
  [chunks.alphaMask, ({ blend }) => blend === "mask"],
  [chunks.alphaBlend, ({ blend }) => blend === "blend"],
  [chunks.additive, ({ blend }) => blend === "add"],
  [chunks.premultiplied, ({ blend }) => blend === "premultiplied"],
  [chunks.multiplicative, ({ blend }) => blend === "multiply"],
  [chunks.tonemapOff, ({ tonemap }) => tonemap === "off"],
];

export const CODE_FEATURES: readonly FeatureRule[] = [
  [chunks.moreFloats, ({ instances }) => hasMoreInstanceFloats(instances)],
  [chunks.displacement, ({ bounds }) => bounds !== undefined],
  [chunks.depthBehind, ({ reads = [] }) => reads.includes("depth")],
  [chunks.pixelPosition, createUsagePredicate("scene_color")],
  [chunks.surfaceSceneColor, createUsagePredicate("scene_color")],
  [chunks.surfaceSceneDepth, createUsagePredicate("scene_depth")],
  [chunks.cameraMatrices, readsCameraMatrices],
  [chunks.worldDerivatives, createUsagePredicate("SurfaceInput.worldDdx", "SurfaceInput.worldDdy")],
  [
    chunks.transmission,
    ({ model }, usage) => model === "lit" && usage.has("SurfaceOutput.transmission"),
  ],
  [
    chunks.vertexColor,
    createUsagePredicate("SurfaceInput.color", "SurfaceInput.particleColor", "VertexInput.color"),
  ],
  [
    chunks.tangentFrame,
    createUsagePredicate("SurfaceInput.tangent", "VertexInput.tangent", "SurfaceOutput.normal"),
  ],
];

export function selectFeatures(
  rules: readonly FeatureRule[],
  header: ShaderHeader,
  usage: PreludeUsage,
): Feature[] {
  return rules.filter(([, isEnabled]) => isEnabled(header, usage)).map(([feature]) => feature);
}
