/** Lookup, by export name, of the chunks and features that all families share. */

import type { Chunk, Feature } from "../../format/chunk.ts";
import { SHARED } from "../../prelude/generated/shared.ts";

type SharedCode = Chunk | Feature;

const sharedCodeByName = new Map(SHARED);
const namesBySharedCode = new Map(SHARED.map(([name, shared]) => [shared, name]));

/** Returns the export `name` of `shaderkiln/internal/chunks`. */
export function findSharedCode(name: string): SharedCode | undefined {
  return sharedCodeByName.get(name);
}

/** Returns the export name of `shared`, or undefined if it is user code. */
export function getSharedCodeName(shared: SharedCode): string | undefined {
  return namesBySharedCode.get(shared);
}

/** Returns the base chunks that call the constructor of any of `structs`. */
export function findConstructorChunks(structs: readonly string[]): Chunk[] {
  const pattern = new RegExp(`\\b(?:${structs.join("|")})\\(`);
  return SHARED.flatMap(([, shared]) =>
    "code" in shared && pattern.test(shared.code) ? [shared] : [],
  );
}

/** Returns the shared chunks that `roots` can link, under any combination of shared features. */
export function findLinkableChunks(roots: Chunk["uses"]): Chunk[] {
  const featureChunks = SHARED.flatMap(([, shared]) => ("code" in shared ? [] : shared));
  const dependencies = new Set(roots);
  for (const dependency of dependencies) {
    const name = typeof dependency === "string" ? dependency : dependency.name;
    for (const chunk of featureChunks) if (chunk.name === name) dependencies.add(chunk);
    if (typeof dependency !== "string") for (const use of dependency.uses) dependencies.add(use);
  }
  return [...dependencies].filter((dependency) => typeof dependency !== "string");
}
