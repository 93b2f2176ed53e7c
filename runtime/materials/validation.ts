/** Value validation for every `set()`: an invalid value is ignored and reported. */

import { formatMessage } from "../../format/messages.ts";
import {
  convertElementValue,
  convertParamValue,
  isInRange,
  type Param,
  type ParamValue,
} from "../../format/param-types.ts";
import type { NumericLayout } from "../../format/value-layout.ts";
import { reportToAllRuntimes } from "../registry.ts";
import { hasArrayParams } from "../support/flags.ts";
import { formatSubject, isEffect, type ValueOwner } from "./finite-check.ts";

const copyValue = (value: ParamValue): ParamValue =>
  typeof value === "object" ? (Array.from(value, copyValue) as ParamValue) : value;

/** Returns a copy of `value` converted to the type of `param`, or `undefined` if it is invalid. */
export function toValidParamValue(param: Param, value: unknown): ParamValue | undefined {
  const converted = hasArrayParams
    ? convertParamValue(param.layout, value)
    : convertElementValue(param.layout as NumericLayout, value);
  if (converted === undefined || !isInRange(param, converted)) return undefined;
  return copyValue(converted);
}

/** Reports a rejected value. `param` is the declaration of `name`, and `type` the expected type. */
export function reportRejectedValue(
  owner: ValueOwner | undefined,
  name: string,
  param: Param | undefined,
  type: string | undefined = param?.type,
): undefined {
  const range = param?.min === undefined ? "" : ` in [${param.min}, ${param.max}]`;
  const reason = type
    ? formatMessage`expected ${type}${range}`
    : formatMessage`the shader has no such param`;
  const code = isEffect(owner) ? "screen-effects.param-refused" : "render.param.refused";
  reportToAllRuntimes(code, formatSubject(owner, name), formatMessage`set() ignored: ${reason}`);
}
