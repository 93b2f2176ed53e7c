/** The sampler state of each material's slots, and its bindings in group 1. */

import { decodeDeclarations } from "../../format/decode.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { SAMPLER_BINDING, SLOT_SAMPLER_BINDING_OFFSET } from "../../format/material-bindings.ts";
import { getSlotBindings } from "../../format/param-block.ts";
import { needsSlotSamplers, resolveSamplers, type SamplerState } from "../../format/samplers.ts";
import type { AnyMaterial } from "../materials/types.ts";
import { createWeakTable } from "./weak-table.ts";

interface MaterialSamplers {
  /** One per slot. Equal states are the same object, in all materials. */
  readonly states: readonly SamplerState[];
  /** The binding of each of `states`. If all slots share a sampler, it has only the first's. */
  readonly bindings: readonly number[];
}

const statesByKey = new Map<string, SamplerState>();
const getOrCreateSamplers = /*#__PURE__*/ createWeakTable<MaterialSamplers>();

export function getMaterialSamplers({ family, record }: AnyMaterial): MaterialSamplers {
  return getOrCreateSamplers([family.record, record], () => ({
    states: resolveSamplers(family.record, record).map((state) =>
      getOrInsertComputed(statesByKey, JSON.stringify(state), () => state),
    ),
    bindings: needsSlotSamplers(family.record, record)
      ? getSlotBindings(decodeDeclarations(family.record).textures).map(
          (binding) => binding + SLOT_SAMPLER_BINDING_OFFSET,
        )
      : [SAMPLER_BINDING],
  }));
}
