import type { Span } from "../../diagnostics/source.ts";
import type { Declaration } from "../ast.ts";

export interface LexicalScope {
  readonly bindings: ScopeBinding[];
  /** For a `loop` body: the first `continue`, which can skip the declarations after it. */
  firstContinue: Span | undefined;
  /** For a `loop` body: whether the resolver has entered its `continuing` block. */
  inContinuing: boolean;
}

export interface ScopeBinding {
  readonly declaration: Declaration;
  readonly scope: LexicalScope;
  readonly shadowed: ScopeBinding | undefined;
}

/**
 * Returns whether a `continue` can bypass the declaration before the current `continuing` block.
 * Tint compares only names, so a bypassed declaration counts even if it is shadowed.
 */
export function isBypassedByContinue({ scope, declaration, shadowed }: ScopeBinding): boolean {
  const isBypassed =
    scope.inContinuing && (scope.firstContinue?.start ?? Infinity) < declaration.start;
  return isBypassed || (shadowed !== undefined && isBypassedByContinue(shadowed));
}

const createScope = (): LexicalScope => ({
  bindings: [],
  firstContinue: undefined,
  inContinuing: false,
});

/** A scope stack backed by one map, so that a lookup is O(1) at any depth. */
export class ScopeStack {
  readonly #visible = new Map<string, ScopeBinding | undefined>();
  readonly #enclosing: LexicalScope[] = [];
  #current = createScope();

  pushScope(): LexicalScope {
    this.#enclosing.push(this.#current);
    this.#current = createScope();
    return this.#current;
  }

  popScope(): void {
    for (const { declaration, shadowed } of this.#current.bindings) {
      this.#visible.set(declaration.name.text, shadowed);
    }
    this.#current = this.#enclosing.pop() as LexicalScope;
  }

  /** Returns the replaced declaration if the innermost scope already declares the name. */
  declareName(declaration: Declaration): Declaration | undefined {
    const shadowed = this.lookup(declaration.name.text);
    const replaced = shadowed?.scope === this.#current ? shadowed : undefined;
    const binding = {
      declaration,
      scope: this.#current,
      shadowed: replaced ? replaced.shadowed : shadowed,
    };
    this.#current.bindings.push(binding);
    this.#visible.set(declaration.name.text, binding);
    return replaced?.declaration;
  }

  lookup(name: string): ScopeBinding | undefined {
    return this.#visible.get(name);
  }

  /** Returns the declarations of all open scopes, innermost scope first. */
  listDeclarations(): Declaration[] {
    return [...this.#enclosing, this.#current]
      .reverse()
      .flatMap(({ bindings }) => bindings.map(({ declaration }) => declaration));
  }
}
