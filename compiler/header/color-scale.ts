/** Detects a `color` value that is written in 8-bit sRGB components instead of linear ones. */

import {
  getParamLayout,
  type ParamDeclaration,
  type ParamValue,
  splitArrayType,
} from "../../format/param-types.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { MAX_F16 } from "../wgsl/constants/floats.ts";

/** An HDR color such as `(20, 8, 2)` has no component this large. */
const MIN_SUSPECT_COMPONENT = 64;
const MAX_BYTE = 255;

/**
 * A param with a range is exempt: `value` is within it, so its author allows it. A range up to
 * `MAX_F16`, like that of the stock `emissive`, only prevents overflow and does not count.
 */
export function checkColorScale(
  { name, type, max = Infinity }: Pick<ParamDeclaration, "name" | "type" | "max">,
  value: ParamValue,
  span: Span,
  report: DiagnosticCallback,
): void {
  const [elementType, count] = splitArrayType(type);
  if (!getParamLayout(elementType).isColor || max < MAX_F16) return;
  const components = ((count ? value : [value]) as readonly (readonly number[])[])
    .map((color) => color.slice(0, 3))
    .find((rgb) => rgb.every(isByte) && Math.max(...rgb) >= MIN_SUSPECT_COMPONENT);
  if (!components) return;
  const hex = components.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  report(span, {
    code: "shader-color-scale",
    message: `\`${name}\` appears to use a scale of 0 to 255, but a color is linear, with white at 1: got ${components.join(", ")}`,
    hint: `write \`"#${hex}"\`, or, for an HDR color, use a separate intensity or declare a range in the header`,
  });
}

function isByte(component: number): boolean {
  return Number.isInteger(component) && component >= 0 && component <= MAX_BYTE;
}
