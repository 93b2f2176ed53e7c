/** Selects the wrapper extensions that a shader names, and the features that implement them. */

import type { Chunk, Feature } from "../../format/chunk.ts";
import type { WrapperExtension } from "../../format/wrapper-extensions.ts";
import * as chunks from "../../prelude/generated/chunks.ts";
import type { ShaderHeader } from "../header/header.ts";
import { getBaseChunk, wrapFunction } from "../record/generated-chunks.ts";
import { type PreludeUsage, RETURNS_VERTEX_OUTPUT } from "../wrapped/usage.ts";
import { findNamedMembers } from "./optional-members.ts";
import { createVertexStage } from "./vertex-stage.ts";

interface ExtensionRule {
  readonly name: WrapperExtension;
  /** Without this, only the optional members that list the extension enable it. */
  isEnabled?(header: ShaderHeader, usage: PreludeUsage): boolean;
  /** Returns the feature that it adds to the record's `code`, if any. */
  getFeature?(header: ShaderHeader, usage: PreludeUsage): Feature | false;
}

export function isBillboard({ billboard = "off" }: ShaderHeader): boolean {
  return billboard !== "off";
}

export function isAtFarPlane({ farPlane }: ShaderHeader): boolean {
  return farPlane === "on";
}

function hasClipOffset(usage: PreludeUsage): boolean {
  return usage.has(RETURNS_VERTEX_OUTPUT) && usage.has("VertexOutput.clipOffset");
}

/**
 * It starts with `pl_offset_clip`, so only the main camera's variants link it. The base `pl_fog`
 * overrides the pass's fog, which would depend on the arbitrary size of the mesh.
 */
function createFarPlaneFeature(_: ShaderHeader, usage: PreludeUsage): Feature {
  const [offsetClip] = hasClipOffset(usage) ? chunks.clipOffset : [getBaseChunk("pl_offset_clip")];
  return [wrapFunction(offsetClip as Chunk, "out.z=out.w;"), getBaseChunk("pl_fog")];
}

const EXTENSION_RULES: readonly ExtensionRule[] = [
  {
    name: "billboard",
    isEnabled: isBillboard,
    getFeature: ({ billboard }) => (billboard === "y" ? chunks.billboardY : chunks.billboard),
  },
  { name: "vertexInputs" },
  {
    name: "vertexOutput",
    isEnabled: (_, usage) => usage.has(RETURNS_VERTEX_OUTPUT),
    getFeature: () => chunks.vertexOutput,
  },
  {
    name: "clipOffset",
    isEnabled: (_, usage) => hasClipOffset(usage),
    getFeature: () => chunks.clipOffset,
  },
  { name: "farPlane", isEnabled: isAtFarPlane, getFeature: createFarPlaneFeature },
  {
    name: "uv1",
    isEnabled: (_, usage) => usage.has("SurfaceInput.uv1") || usage.has("VertexInput.uv1"),
  },
  { name: "postLighting", isEnabled: ({ postLighting }) => postLighting === "on" },
  { name: "sunShadow", isEnabled: (_, usage) => usage.has("sun_shadow") },
  { name: "surfaceLobes", getFeature: () => chunks.surfaceLobes },
  {
    name: "transmissionColor",
    getFeature: ({ model }, usage) =>
      model === "lit" &&
      usage.has("SurfaceOutput.transmission") && [
        wrapFunction(chunks.transmission[0] as Chunk, "out*=pl_transmission_color;"),
      ],
  },
  { name: "depthOffset", getFeature: () => chunks.depthOffset },
  { name: "surfaceBase", isEnabled: (_, usage) => usage.has("surface_base") },
];

/** The features override those of `CODE_FEATURES`, so they must be linked after them. */
export function selectExtensions(
  header: ShaderHeader,
  usage: PreludeUsage,
): { extensions: WrapperExtension[]; features: Feature[] } {
  const memberExtensions = findNamedMembers(usage).map(({ extension }) => extension);
  const rules = EXTENSION_RULES.filter(
    ({ name, isEnabled }) => isEnabled?.(header, usage) ?? memberExtensions.includes(name),
  );
  const extensions = rules.map(({ name }) => name);
  const features = [
    ...rules.map(({ getFeature }) => getFeature?.(header, usage)).filter((feature) => !!feature),
    ...createVertexStage(header, usage, extensions),
  ];
  return { extensions, features };
}

/**
 * Returns `wrapper` with a call of `post_lighting()` after its shading model. It is not in `code`,
 * so that a pass which does not shade, such as a shadow pass, can still override `pl_shade`.
 */
export function addPostLighting(wrapper: readonly Feature[]): Feature[] {
  const shade = wrapper.flat().findLast(({ name }) => name === "pl_shade");
  const statement = "out=post_lighting(in,pl_guard_color(out.xyzz).xyz);";
  return [...wrapper, [wrapFunction(shade ?? getBaseChunk("pl_shade"), statement)]];
}
