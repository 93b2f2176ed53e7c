/**
 * The text of errors and reports in browser code. A production bundle omits it, and keeps each
 * message's id and values, which `shaderkiln explain` expands to the full text.
 */

/** Precedes the id, which a JSON array of the values follows. */
export const SHORT_MESSAGE_PREFIX = "shaderkiln#";

/**
 * The template tag of every message, and of every phrase that a message includes. Tagged templates
 * that are joined with `+` are one message. No code may depend on the text of the result.
 */
export function formatMessage(strings: readonly string[], ...values: unknown[]): string {
  return String.raw({ raw: strings }, ...values);
}

/**
 * The package build replaces each `formatMessage` template with a call to this function.
 * `getStrings` returns `undefined` in production, where a minifier removes its body.
 */
export function formatCompiledMessage(
  id: string,
  getStrings: () => readonly string[] | undefined,
  ...values: unknown[]
): string {
  const strings = getStrings();
  return strings
    ? formatMessage(strings, ...values)
    : SHORT_MESSAGE_PREFIX + id + JSON.stringify(values.map(String));
}
