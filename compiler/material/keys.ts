/** Material file keys other than `shader` and `params`. The JSON Schema is generated from these. */

import type { MeshKindName } from "../../format/record.ts";
import { RENDER_STATE_SCHEMAS } from "./render-state-keys.ts";

export const MESH_KINDS: readonly MeshKindName[] = ["static", "skinned", "particles"];

interface MaterialKeyInfo<Name, Value> {
  readonly name: Name;
  readonly default: Value;
  readonly description: string;
}

export const BOOLEAN_KEYS: readonly MaterialKeyInfo<"doubleSided" | "castShadows", boolean>[] = [
  { name: "doubleSided", default: false, description: "Disables back-face culling." },
  {
    name: "castShadows",
    default: true,
    description:
      "Whether an opaque, masked or `alphaPrepass` surface casts shadows. False by default if it writes no depth or has `cull: front`.",
  },
];

type FractionName = "alphaCutoff" | "clearcoat" | "clearcoatRoughness" | "sheen";

/** Keys whose value is a number in [0, 1]. */
export const FRACTION_KEYS: readonly MaterialKeyInfo<FractionName, number>[] = [
  {
    name: "alphaCutoff",
    default: 0.5,
    description:
      "With `blend: mask`, pixels whose opacity is below this value are discarded. With `alphaPrepass`, they write no depth and cast no shadow.",
  },
  {
    name: "clearcoat",
    default: 0,
    description: "With `model: lit`, the strength of the clear coat layer.",
  },
  { name: "clearcoatRoughness", default: 0, description: "The roughness of the clear coat." },
  {
    name: "sheen",
    default: 0,
    description: "With `model: lit`, the strength of the cloth-like sheen at grazing angles.",
  },
];

/** Keys allowed in every material. `stock/keys.ts` lists those of a material without a shader. */
export const MATERIAL_KEYS: readonly string[] = [
  "shader",
  "params",
  "samplers",
  "meshes",
  ...[...BOOLEAN_KEYS, ...FRACTION_KEYS].map(({ name }) => name),
  ...Object.keys(RENDER_STATE_SCHEMAS),
  "$schema",
];
