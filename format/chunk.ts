/**
 * WGSL is stored as chunks, one per declaration, and a module is the set of chunks reachable from
 * its entry points. The base chunks form the minimal wrapper. A feature overrides chunks by name,
 * which is how every shading model, mesh kind, pass and light is implemented. User code is a
 * feature too: it overrides `surface`.
 */

export interface Chunk {
  /** The name that the code declares. */
  readonly name: string;
  readonly code: string;
  /** The dependencies. A string names a chunk that one of the linked features provides. */
  readonly uses: readonly (Chunk | string)[];
}

/** Chunks that override those with the same names. */
export type Feature = readonly Chunk[];

/** A user chunk serialized as JSON. Its `uses` are `siblings`, then `imports`. */
export interface StoredChunk extends Omit<Chunk, "uses"> {
  /** The shared chunks that it uses, by their exported names. */
  readonly imports: readonly string[];
  /** The chunks of the same feature that it uses. */
  readonly siblings: readonly string[];
}

/** The exported name of a shared feature, or a list of user chunks. */
export type StoredFeature = string | readonly StoredChunk[];

/**
 * Concatenates the chunks reachable from `roots`. If features share a name, the last one wins. Each
 * name is emitted once, even if a pack and the application's bundle both contain its chunk.
 */
export function linkChunks(roots: Chunk["uses"], features: readonly Feature[]): string {
  const replacements = new Map(features.flat().map((chunk) => [chunk.name, chunk]));
  const codeByName = new Map<string, string>();
  const visitChunk = (dependency: Chunk | string): void => {
    const chunk =
      typeof dependency === "string"
        ? replacements.get(dependency)
        : (replacements.get(dependency.name) ?? dependency);
    if (!chunk || codeByName.has(chunk.name)) return;
    codeByName.set(chunk.name, chunk.code);
    chunk.uses.forEach(visitChunk);
  };
  roots.forEach(visitChunk);
  return [...codeByName.values()].join("");
}
