/** Every `set()` throws on a value that is not finite, even before its declaration is known. */

import { formatMessage } from "../../format/messages.ts";

/** The fields that name a report and select its code. Every material has them. */
export interface ValueOwner {
  readonly record: { readonly name: string };
  readonly family: { readonly record: { readonly kind?: string } };
}

const hasNonFinite = (value: unknown): boolean | undefined =>
  typeof value === "number"
    ? !Number.isFinite(value)
    : (value as unknown[] | null)?.some?.(hasNonFinite);

export const isEffect = (owner: ValueOwner | undefined): boolean =>
  owner?.family.record.kind === "post";

export const formatSubject = (owner: ValueOwner | undefined, name: string): string =>
  `${owner?.record.name ?? "program"}.${name}`;

export function assertFinite(owner: ValueOwner | undefined, name: string, value: unknown): void {
  if (hasNonFinite(value)) {
    const error = new RangeError(
      formatMessage`${formatSubject(owner, name)} must be finite, but is ${value}`,
    );
    throw Object.assign(error, isEffect(owner) && { code: "screen-effects.param-invalid" });
  }
}
