/** Builds the chunks that the compiler generates for one family, from minified WGSL text. */

import type { Chunk } from "../../format/chunk.ts";
import { findSharedCode } from "./shared.ts";

/** Matches an identifier that is not a member, an attribute or a declared name. */
const REFERENCE_PATTERN = /(?<![.@\w])[a-z]\w{3,}\b(?!:)/gi;

/** Returns the base chunk `name`, which must be in the prelude. */
export function getBaseChunk(name: string): Chunk {
  return findSharedCode(name) as Chunk;
}

/** Returns a chunk that uses `uses`, and every base chunk that `code` references. */
export function createChunk(name: string, code: string, uses: Chunk["uses"] = []): Chunk {
  const referencedChunks = (code.match(REFERENCE_PATTERN) ?? []).flatMap((reference) => {
    const shared = reference === name ? undefined : findSharedCode(reference);
    return shared && "code" in shared ? [shared] : [];
  });
  return { name, code, uses: [...new Set([...uses, ...referencedChunks])] };
}

/**
 * Returns a function that calls the one in `chunk`, then runs `statements` on its result, `out`.
 * Its first parameter is called `in`.
 */
export function wrapFunction({ name, code, uses }: Chunk, statements: string): Chunk {
  const [, parameterList = "", returnType] =
    new RegExp(`fn ${name}\\((.*?)\\)->(\\w+)`).exec(code) ?? [];
  const types = parameterList.match(/(?<=:)\w+/g) ?? [];
  const names = types.map((_, index) => (index === 0 ? "in" : `in${index}`));
  const parameters = types.map((type, index) => `${names[index]}:${type}`);
  // The count makes the name unique if `chunk` is itself a wrapped function.
  const innerName = `pl_inner${code.split("fn ").length}_${name}`;
  return createChunk(
    name,
    `${code.replace(`fn ${name}(`, `fn ${innerName}(`)}fn ${name}(${parameters})->${returnType}` +
      `{var out=${innerName}(${names});${statements}return out;}`,
    uses,
  );
}
