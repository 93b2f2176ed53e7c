/** One file of `prelude/stock/`, as emitted by `npm run generate`. */
export interface StockPart {
  /** The `//!` lines of the file. */
  readonly header: readonly string[];
  readonly declarations: readonly (readonly [name: string, code: string])[];
}
