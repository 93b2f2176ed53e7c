/** Binds the inputs of a vertex stage to geometry attributes. */

import { ENTITY_INDEX, type StoredVertexInput } from "../../format/module.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { F32, getScalarType, U32 } from "../wgsl/types.ts";
import * as messages from "./messages.ts";
import type { LocationSlot } from "./stages.ts";

/** Component types of the built-in attributes. Custom attributes are known only at run time. */
const COMPONENT_TYPES = new Map([
  ["position", F32],
  ["normal", F32],
  ["tangent", F32],
  ["uv", F32],
  ["color", F32],
  ["joints", U32],
  ["weights", F32],
  [ENTITY_INDEX, U32],
]);

export function bindVertexInput(
  input: LocationSlot,
  attribute: string,
  report: DiagnosticCallback,
): StoredVertexInput {
  const { name, type, location } = input;
  const scalar = COMPONENT_TYPES.get(attribute);
  if (scalar && getScalarType(type) !== scalar) {
    const description =
      attribute === ENTITY_INDEX ? "the entity index" : `the \`${attribute}\` attribute`;
    report(name, messages.attributeTypeMismatch(location, description, scalar.name));
  }
  return [location, attribute];
}
