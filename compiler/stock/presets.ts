/** The initial values of each material `preset`. Colors are linear. */

import type { ParamValue } from "../../format/param-types.ts";
import type { MaterialRecord } from "../../format/record.ts";

export interface MaterialPreset {
  /** By stock key name. */
  readonly values: Readonly<Record<string, ParamValue | string>>;
  readonly lobes: Pick<MaterialRecord, "clearcoat" | "clearcoatRoughness" | "sheen">;
}

export const PRESETS: ReadonlyMap<string, MaterialPreset> = new Map<string, MaterialPreset>([
  [
    "carPaint",
    {
      values: {
        baseColor: [0.45, 0.012, 0.016],
        metallic: 0.6,
        roughness: 0.4,
        flakeDensity: 0.5,
        clearcoatOrangePeel: 0.2,
      },
      lobes: { clearcoat: 1, clearcoatRoughness: 0.04 },
    },
  ],
  [
    "wheelAluminium",
    {
      values: {
        baseColor: [0.91, 0.92, 0.92],
        metallic: 1,
        roughness: 0.25,
        anisotropy: 0.7,
        anisotropyPattern: "circular",
      },
      lobes: {},
    },
  ],
  [
    "wheelGlossBlack",
    {
      values: { baseColor: [0.006, 0.006, 0.007], roughness: 0.35 },
      lobes: { clearcoat: 1, clearcoatRoughness: 0.03 },
    },
  ],
  [
    "tyreRubber",
    { values: { baseColor: [0.018, 0.018, 0.019], roughness: 0.75 }, lobes: { sheen: 0.06 } },
  ],
]);
