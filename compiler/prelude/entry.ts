/** One declaration of the base prelude, as emitted by `npm run generate`. */
export interface PreludeEntry {
  readonly name: string;
  /** The declaration's WGSL source text. */
  readonly code: string;
  /** The base name of the declaring file. Only public declarations have a topic. */
  readonly topic?: string;
  readonly doc?: string;
}
