/** Spelling suggestions and name formatting for hints. */

import { distance } from "fastest-levenshtein";

/** Longer names get no suggestion, because edit distance takes quadratic time. */
const MAX_NAME_LENGTH = 64;

/** The candidate that `name` is most likely a misspelling of. Earlier candidates win ties. */
export function findClosestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const lowercaseName = name.toLowerCase();
  let closest: string | undefined;
  let maxDistance = Math.min(3, Math.floor((name.length + 2) / 3));
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > maxDistance) continue;
    const editDistance = distance(lowercaseName, candidate.toLowerCase());
    if (editDistance <= maxDistance && editDistance < name.length) {
      closest = candidate;
      maxDistance = editDistance - 1;
    }
  }
  return closest;
}

/** Returns a "did you mean" hint, or `fallbackHint` if no candidate is close to `name`. */
export function suggestName(
  name: string,
  candidates: Iterable<string>,
  fallbackHint: string,
): string {
  const closest = findClosestName(name, candidates);
  return closest === undefined ? fallbackHint : `did you mean \`${closest}\`?`;
}

/** Formats `names` as a quoted list: "`a`, `b` or `c`". */
export function formatNameList(names: Iterable<string>, conjunction: "or" | "and" = "or"): string {
  const quoted = Array.from(names, (name) => `\`${name}\``);
  const last = quoted.pop() ?? "";
  return quoted.length === 0 ? last : `${quoted.join(", ")} ${conjunction} ${last}`;
}

/** Maps names to text. A key is a space-separated list of the names that share a value. */
export type NameTable = Readonly<Record<string, string>>;

export function findByName(table: NameTable, name: string): string | undefined {
  return Object.entries(table).find(([names]) => names.split(" ").includes(name))?.[1];
}

/** Converts `noise_scale`, `NOISE_SCALE` or `_NoiseScale` to `noiseScale`. */
export function toCamelCase(name: string): string {
  return name
    .replace(/^[A-Z\d_]+$/, (match) => match.toLowerCase())
    .replace(/[_-]+(.?)/g, (_, next: string) => next.toUpperCase())
    .replace(/^./, (first) => first.toLowerCase());
}
