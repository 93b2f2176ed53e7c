import { formatMessage } from "../../format/messages.ts";

/** Validates `name`: untyped callers may pass a path name, such as `g-buffer`, for a variant. */
export function getVariant<Name extends string, Variant>(
  variants: Readonly<Record<Name, Variant>>,
  name: Name,
  functionName: string,
): Variant {
  if (Object.hasOwn(variants, name)) return variants[name];
  const validNames = Object.keys(variants).join(", ");
  throw new TypeError(
    formatMessage`${functionName}(): name must be one of the variants ${validNames}, got "${name}".`,
  );
}
