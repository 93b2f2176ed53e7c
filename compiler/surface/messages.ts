/** Diagnostics specific to surface shaders. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";

const code = "shader-model-mismatch";

export const tonemapWhenLit: DiagnosticMessage = {
  code,
  message: "`tonemap` is only for `model: unlit`",
  hint: "add `//! model: unlit`, or remove this line",
};

export const tonemapWhenMultiplied: DiagnosticMessage = {
  code,
  message: "`tonemap` does not apply to `blend: multiply`, which scales the color behind it",
  hint: "remove this line; the result has the `tonemap` setting of the surface behind it",
};

export const prepassWhenOpaque: DiagnosticMessage = {
  code,
  message: "`depthWrite: prepass` is only for a blended surface",
  hint: "add `//! blend: blend`, or remove this line: an unblended surface already hides its far layers",
};

export const readsWhenOpaque: DiagnosticMessage = {
  code,
  message: "only a blended surface can read the scene behind it",
  hint: "add `//! blend: blend` or `//! blend: add`, or remove this line",
};

/** `reads` has the header's values, and the one that `name` needs. */
export const inputNotDeclared = (name: string, reads: readonly string[]): DiagnosticMessage => ({
  code,
  message: `\`${name}\` needs \`//! reads: ${reads.toSorted().join(", ")}\``,
  hint: "put that line in the header of a blended shader, such as one with `blend: blend`",
});

export const postOnlyName = (name: string): DiagnosticMessage => ({
  code,
  message: `\`${name}\` is for \`kind: post\` files, and this is a surface shader`,
  hint: "a blended surface with `//! reads: color, depth` can call `scene_color(uv)` and `scene_depth(uv)`",
});
