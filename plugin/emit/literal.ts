/** Serializes data as JS source. Only a `JsExpression` is emitted as code; strings are escaped. */

/** In characters. Up to this length, a minifier's unquoted keys save more than parsing costs. */
const MAX_LITERAL_LENGTH = 256;

export class JsExpression {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }
}

export function toLiteral(value: unknown): string {
  if (value instanceof JsExpression) return value.code;
  if (Array.isArray(value)) return `[${value.map(toLiteral).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : `${value}`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${toKey(key)}: ${toLiteral(member)}`);
  return `{ ${members.join(", ")} }`;
}

/** A bundler and a browser both parse a string of JSON much faster than the equal literal. */
export function emitJson(value: unknown): string {
  const json = JSON.stringify(value);
  const isLargeObject = typeof value === "object" && json.length > MAX_LITERAL_LENGTH;
  return isLargeObject ? `/* @__PURE__ */ JSON.parse(${toLiteral(json)})` : json;
}

/** A literal `__proto__` key sets the prototype, so it is emitted as a computed key. */
function toKey(key: string): string {
  return key === "__proto__" ? `["${key}"]` : JSON.stringify(key);
}
