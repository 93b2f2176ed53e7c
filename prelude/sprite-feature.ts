/**
 * The particle mesh kind has two pairs of entry points, so that only a shader that extends the
 * vertex stage links its hooks. A chunk with empty `code` selects one of them at no cost in WGSL.
 */

import type { Chunk, Feature } from "../format/chunk.ts";
import { sprites } from "./generated/chunks.ts";

/** Per entry point: the function that is its default, and the edit that adds the attributes. */
const STAGES = [
  {
    entryName: "pl_vertex",
    functionName: "pl_place_sprite",
    signaturePattern: /fn \w+\(/,
    entrySignature: "@vertex fn pl_vertex(@builtin(vertex_index)",
  },
  {
    entryName: "pl_fragment",
    functionName: "pl_shade_sprite",
    signaturePattern: /fn \w+\((.*?,)/,
    entrySignature: "@fragment fn pl_fragment($1@location(7)@interpolate(flat)",
  },
] as const;

const getChunk = (chunks: Chunk["uses"], name: string): Chunk =>
  chunks.find((chunk) => typeof chunk !== "string" && chunk.name === name) as Chunk;

export function createSpriteFeature(): Feature {
  const stageChunks = STAGES.flatMap(
    ({ entryName, functionName, signaturePattern, entrySignature }): Chunk[] => {
      const extendedEntry = getChunk(sprites, entryName);
      const { code, uses } = getChunk(extendedEntry.uses, functionName);
      const name = `${entryName}_sprite`;
      const defaultEntry = { name, code: code.replace(signaturePattern, entrySignature), uses };
      return [
        { name: entryName, code: "", uses: [defaultEntry] },
        { ...extendedEntry, name: `${name}_extended` },
      ];
    },
  );
  return [...sprites, ...stageChunks];
}

/** Returns the feature with which a family's `code` selects the entry points that have hooks. */
export function createExtendedSpriteSelector(): Feature {
  return STAGES.map(({ entryName }) => ({
    name: `${entryName}_sprite`,
    code: "",
    uses: [`${entryName}_sprite_extended`],
  }));
}
