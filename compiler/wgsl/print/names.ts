/**
 * Generates minified names. Only module-scope names start with an uppercase letter, so a local
 * never shadows one. The sequence is `a`…`z`, `aa`…`zz`, `aa0`…`zz0`, `aa1`…, which contains no
 * predeclared name.
 */

import { isReservedWord } from "../syntax/keywords.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const PAIR_COUNT = LETTERS.length ** 2;

export function getLowercaseName(position: number): string {
  if (position < LETTERS.length) return LETTERS.charAt(position);
  const rest = position - LETTERS.length;
  const first = LETTERS.charAt(Math.floor((rest % PAIR_COUNT) / LETTERS.length));
  const pair = first + LETTERS.charAt(rest % LETTERS.length);
  return rest < PAIR_COUNT ? pair : pair + (Math.floor(rest / PAIR_COUNT) - 1);
}

export function getCapitalizedName(position: number): string {
  const name = getLowercaseName(position);
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Lazily generates a sequence of names, skipping reserved words and `usedNames`. */
export class NameGenerator {
  readonly #formatName: (position: number) => string;
  readonly #usedNames: ReadonlySet<string> | undefined;
  readonly #names: string[] = [];
  #position = 0;

  constructor(formatName: (position: number) => string, usedNames?: ReadonlySet<string>) {
    this.#formatName = formatName;
    this.#usedNames = usedNames;
  }

  getName(index: number): string {
    while (this.#names.length <= index) {
      const name = this.#formatName(this.#position++);
      if (!isReservedWord(name) && !this.#usedNames?.has(name)) this.#names.push(name);
    }
    return this.#names[index] as string;
  }

  /** Whether a name that was already generated has since been added to `usedNames`. */
  hasCollision(): boolean {
    return this.#names.some((name) => this.#usedNames?.has(name));
  }
}

const MEMBER_NAMES = new NameGenerator(getLowercaseName);

export function getMinifiedMemberName(index: number): string {
  return MEMBER_NAMES.getName(index);
}
