import { formatMessage } from "../../format/messages.ts";
import { convertElementValue, getParamLayout } from "../../format/param-types.ts";
import type { Color, Vec3 } from "../../runtime/index.ts";

const COLOR_LAYOUT = /*#__PURE__*/ getParamLayout("color");

export function toLinear(color: Color): Vec3 {
  const linear = convertElementValue(COLOR_LAYOUT, color) as Vec3 | undefined;
  if (!linear)
    throw new TypeError(
      formatMessage`Expected a color (three numbers or "#RRGGBB"), got ${color}.`,
    );
  return linear;
}

export function writeColor(out: Float32Array, offset: number, color: Color, intensity = 1): void {
  const linear = toLinear(color);
  out[offset] = linear[0] * intensity;
  out[offset + 1] = linear[1] * intensity;
  out[offset + 2] = linear[2] * intensity;
}
