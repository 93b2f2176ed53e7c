/** A ray and a visibility buffer texel are shaded without the material's fixed-function state. */

import { isCustomState } from "../../format/custom-render-state.ts";
import { formatMessage } from "../../format/messages.ts";
import { resolveRenderState } from "../../format/render-state.ts";
import type { PassOptions } from "../../runtime/pipelines/types.ts";
import type { Runtime } from "../../runtime/types.ts";

/** Returns a predicate like `draws`, which also reports each selected material that loses state. */
export function withIgnoredStateReport(
  runtime: Runtime,
  variant: "merge" | "hit",
  draws: PassOptions["draws"],
): NonNullable<PassOptions["draws"]> {
  return (material) => {
    if (draws?.(material) === false) return false;
    const { family, record } = material;
    const state = resolveRenderState(family.record, record);
    if (isCustomState(state) || record.renderOrder || record.nextPass) {
      const message =
        formatMessage`the \`${variant}\` variant ignores \`cull\`, depth and stencil state, \`colorWrite\`, ` +
        formatMessage`\`renderOrder\` and \`nextPass\`; exclude the material with \`draws\`, and use a raster pass`;
      runtime.report("render.hd.user-shader-partial", record.name, message);
    }
    return true;
  };
}
