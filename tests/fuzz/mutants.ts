/** Mutation-based input generator: applies one mutation to a seed or to an accepted mutant. */

import type { Random } from "../../bench/support/random.ts";
import type { ModuleDeclaration } from "../../compiler/wgsl/ast.ts";
import { mutateTree } from "./ast-mutations.ts";
import type { InputGenerator } from "./fuzz.ts";
import { mutateTokens } from "./token-mutations.ts";

/** The maximum number of accepted mutants in the corpus of each seed. */
const MAX_MUTANTS_PER_SEED = 8;
const MAX_PARENT_LENGTH = 6000;

/** `getDeclarations` returns the type-checked declarations of a valid source text. */
export function createMutantGenerator(
  seeds: readonly string[],
  getDeclarations: (text: string) => readonly ModuleDeclaration[],
  random: Random,
): InputGenerator {
  const corpora = seeds.map((text) => [getDeclarations(text)]);
  let corpus = corpora[0];
  return {
    generateInput() {
      corpus = random.pickItem(corpora);
      const parent = random.pickItem(corpus);
      const { text } = parent[0].source;
      for (;;) {
        const mutant = random.nextBoolean(0.75)
          ? mutateTree(parent, random)
          : mutateTokens(text, random);
        if (mutant !== text) return mutant;
      }
    },
    onAccepted(text) {
      const child = text.length < MAX_PARENT_LENGTH ? getDeclarations(text) : [];
      // Index 0 is the seed, which is never replaced.
      if (child.length > 0)
        corpus[Math.min(corpus.length, random.nextInteger(1, MAX_MUTANTS_PER_SEED))] = child;
    },
  };
}
