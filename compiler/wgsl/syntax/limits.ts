/**
 * Nesting limits. They keep a module within the limits of browser compilers, and every recursive
 * pass over the AST relies on them to avoid a stack overflow.
 */

/**
 * Combined depth of brackets, template lists and prefix operators. Tint's limit is 127 and naga's
 * is 197. The margin is for the constructors that folded constants are printed with.
 */
export const MAX_NESTING = 120;

/** Operators, calls and accesses on the longest path through an expression. Tint allows 512. */
export const MAX_EXPRESSION_DEPTH = 500;

/** Counted exactly as in Tint: each statement, block, `case` and `else if` is one level. */
export const MAX_STATEMENT_DEPTH = 127;

/** Stricter limits for a specific file kind. */
export interface ParseOptions {
  /** Maximum nesting depth of `(`, `[` and `{`. */
  readonly maxBrackets?: number;
  /** Maximum number of consecutive `-`, `!`, `~`, `*` and `&` prefix operators. */
  readonly maxPrefixOperators?: number;
}
