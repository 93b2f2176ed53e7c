/** `kind: surface`: the shader of a mesh or sprite material. */

import type { Chunk } from "../../format/chunk.ts";
import { isBlended } from "../../format/render-state.ts";
import { checkHdProfile } from "../hd/profile.ts";
import type { ShaderHeader } from "../header/header.ts";
import { getPreludeTopic } from "../prelude/prelude.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { formatType } from "../wgsl/types.ts";
import type { WrappedKind } from "../wrapped/kind.ts";
import { checkExtensions } from "./check-extensions.ts";
import { addPostLighting, isAtFarPlane, isBillboard, selectExtensions } from "./extensions.ts";
import { CODE_FEATURES, selectFeatures, WRAPPER_FEATURES } from "./features.ts";
import * as messages from "./messages.ts";
import { computeSurfaceMetadata } from "./metadata.ts";
import { SURFACE_PORTING_HINTS } from "./porting-hints.ts";

const STYLIZED_ENTRY_RULE = {
  key: "model",
  exampleLine: "model: stylized",
  isRequired: ({ model }: ShaderHeader) => model === "stylized",
} as const;

/** Maps each function that reads the opaque scene to the value of `reads` that enables it. */
const SCENE_INPUTS = new Map<string, "color" | "depth">([
  ["scene_color", "color"],
  ["scene_depth", "depth"],
  ["scene_depth_behind", "depth"],
  ["scene_normal", "depth"],
]);

export const SURFACE_KIND: WrappedKind = {
  entries: [
    { name: "surface", isRequired: () => true },
    {
      name: "vertex",
      key: "bounds",
      exampleLine: "bounds: 0.5",
      // Without the function, a `bounds` of 0 is reported as an invalid value.
      isRequired: ({ bounds }, actual) => (actual ? bounds !== undefined : !!bounds),
      getReturnStruct({ varyings }, actual) {
        const returnsOutput = actual
          ? formatType(actual.type) === "VertexOutput"
          : varyings.length > 0;
        return returnsOutput ? "VertexOutput" : undefined;
      },
    },
    { name: "light", ...STYLIZED_ENTRY_RULE },
    { name: "ambient", ...STYLIZED_ENTRY_RULE },
    {
      name: "post_lighting",
      key: "postLighting",
      isUnreserved: true,
      isRequired: ({ postLighting }) => postLighting === "on",
    },
  ],

  checkSettings({ model, blend, depthWrite, settingSpans }, report) {
    const tonemap = settingSpans.get("tonemap");
    if (tonemap && model !== "unlit") report(tonemap, messages.tonemapWhenLit);
    else if (tonemap && blend === "multiply") report(tonemap, messages.tonemapWhenMultiplied);
    const prepass = depthWrite === "prepass" && settingSpans.get("depthWrite");
    if (prepass && !isBlended({ blend })) report(prepass, messages.prepassWhenOpaque);
    const reads = settingSpans.get("reads");
    if (reads && !isBlended({ blend })) report(reads, messages.readsWhenOpaque);
  },

  checkCode: checkExtensions,

  checkPreludeName(name, { reads = [] }) {
    const input = SCENE_INPUTS.get(name);
    if (!input) return getPreludeTopic(name) === "screen" ? messages.postOnlyName(name) : undefined;
    return reads.includes(input) ? undefined : messages.inputNotDeclared(name, [...reads, input]);
  },

  portingHints: SURFACE_PORTING_HINTS,

  createRecordParts(header, usage) {
    const { model, blend, cull, depthCompare, tonemap, reads } = header;
    // A surface that writes no depth casts no shadow, and draws after those that can hide it.
    const depthWrite = header.depthWrite ?? (isAtFarPlane(header) ? "off" : undefined);
    // Every pass runs the vertex stage of a family with `bounds`, which these keys need too.
    const bounds = header.bounds ?? (isBillboard(header) || isAtFarPlane(header) ? 0 : undefined);
    const { extensions, features } = selectExtensions(header, usage);
    const wrapper = selectFeatures(WRAPPER_FEATURES, header, usage);
    const code = [...selectFeatures(CODE_FEATURES, header, usage), ...features];
    return {
      ...(model !== "lit" && { model }),
      ...(blend !== "opaque" && { blend }),
      ...(cull && cull !== "back" && { cull }),
      ...(depthWrite && { depthWrite }),
      ...(depthCompare && { depthCompare }),
      ...(tonemap === "off" && { tonemap: false }),
      ...(reads?.includes("depth") && { readsDepth: true }),
      ...(usage.has("scene_color") && { readsColor: true }),
      ...(bounds !== undefined && { bounds }),
      ...(extensions.length > 0 && { extensions }),
      wrapper: extensions.includes("postLighting") ? addPostLighting(wrapper) : wrapper,
      code: bounds ? [...code, [createBoundsChunk(bounds)]] : code,
    };
  },

  checkForHd: checkHdProfile,

  computeMetadata: (entries, header) =>
    computeSurfaceMetadata(entries.get("surface") as FunctionDeclaration, header),
};

function createBoundsChunk(meters: number): Chunk {
  return { name: "pl_bounds", code: `fn pl_bounds()->f32{return ${meters}f;}`, uses: [] };
}
