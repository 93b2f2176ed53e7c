import { decodeDeclarations } from "../../format/decode.ts";
import { type InstanceParams, storeInstanceValue } from "../../format/instance-values.ts";
import { convertElementValue, isInRange, type Param } from "../../format/param-types.ts";
import type { NumericLayout } from "../../format/value-layout.ts";
import { hasInstanceParams } from "../support/flags.ts";
import { assertFinite } from "./finite-check.ts";
import type { AnyMaterial } from "./types.ts";
import { reportRejectedValue } from "./validation.ts";

export type { InstanceParams };

/**
 * Sets all of `values` or none. A mesh that uses a program has no `material`, so none is valid.
 * Games call it for many meshes in each frame, so it creates no list or closure, except for a hex color.
 */
export function setInstanceParams(
  instanceParams: InstanceParams,
  material: AnyMaterial | undefined,
  values: Readonly<Record<string, unknown>>,
): void {
  for (const name in values) {
    const value = values[name];
    if (value === undefined) continue;
    const param = findInstanceParam(material, name);
    const converted = param && convertElementValue(param.layout as NumericLayout, value);
    // No range contains a non-finite number.
    if (param && converted !== undefined && isInRange(param, converted)) continue;
    assertFinite(material, name, value);
    reportRejectedValue(material, name, param);
    return;
  }
  if (!hasInstanceParams) return;
  for (const name in values) {
    const value = values[name] as string | number | readonly number[] | undefined;
    if (value === undefined) continue;
    const param = findInstanceParam(material, name) as Param;
    const converted =
      typeof value === "string" ? convertElementValue(param.layout as NumericLayout, value) : value;
    storeInstanceValue(instanceParams, param, converted as number | readonly number[]);
  }
}

/** All passes of a material read one set of values, so each may declare the name. */
function findInstanceParam(material: AnyMaterial | undefined, name: string): Param | undefined {
  if (!hasInstanceParams || !material) return undefined;
  for (const param of decodeDeclarations(material.family.record).instances)
    if (param.name === name) return param;
  return findInstanceParam(material.record.nextPass, name);
}
