/** Finds the host capabilities that a shader requires, from its header and the names that it uses. */

import {
  ALL_CAPABILITIES,
  type HostCapability,
  type Requirements,
} from "../../format/host-capabilities.ts";
import { hasMoreInstanceFloats } from "../../format/instance-values.ts";
import type { ShaderHeader } from "../header/header.ts";
import { CAMERA_MATRICES } from "../prelude/frame-values.ts";
import { isBillboard } from "../surface/extensions.ts";
import type { PreludeUsage } from "./usage.ts";

type RequirementRule = (header: ShaderHeader, usage: PreludeUsage) => boolean;

/** A capability that only a material file can require has no rule. */
const REQUIREMENT_RULES: Readonly<Partial<Record<HostCapability, RequirementRule>>> = {
  moreInstanceFloats: ({ instances }) => hasMoreInstanceFloats(instances),
  premultipliedBlend: ({ blend }) => blend === "premultiplied",
  multiplyBlend: ({ blend }) => blend === "multiply",
  depthPrepass: ({ depthWrite }) => depthWrite === "prepass",
  cameraMatrices: readsCameraMatrices,
  sceneColor: ({ kind }, usage) => kind === "surface" && usage.has("scene_color"),
  previousColor: (_, usage) => usage.has("previous_color"),
};

export function readsCameraMatrices(header: ShaderHeader, usage: PreludeUsage): boolean {
  return (
    isBillboard(header) ||
    usage.has("scene_normal") ||
    CAMERA_MATRICES.some((name) => usage.has(name))
  );
}

export function findRequirements(header: ShaderHeader, usage: PreludeUsage): Requirements {
  const requires = ALL_CAPABILITIES.filter((name) => REQUIREMENT_RULES[name]?.(header, usage));
  return requires.length > 0 ? { requires } : {};
}
