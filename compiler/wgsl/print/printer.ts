/** The state of one printer run: assigned names, and the queue of declarations to print. */

import { getOrInsertComputed } from "../../../format/get-or-insert.ts";
import type {
  CallExpression,
  ConstValue,
  Declaration,
  Expression,
  ForStatement,
  Identifier,
  IndexAccess,
  MemberAccess,
  ModuleDeclaration,
  Parameter,
  Statement,
  VariableDeclaration,
} from "../ast.ts";
import { type Type, VOID } from "../types.ts";
import { getCapitalizedName, getLowercaseName, NameGenerator } from "./names.ts";
import { createSyntheticFunction } from "./synthetic-nodes.ts";

/**
 * Returns a primary expression to replace the longest of these accesses: an external, a member of
 * it, or an element of such a member that is an array.
 */
export type ExternalPrinter = (
  expression: Identifier | MemberAccess | IndexAccess,
  context: {
    /** Marks `declaration` as used, and returns its printed name. */
    useDeclaration(declaration: Declaration): string;
    printIndex(index: Expression): string;
  },
) => string | undefined;

export interface PrintOptions {
  /** A foreign declaration is printed elsewhere. Its name and its member names are preserved. */
  isForeign?(declaration: ModuleDeclaration): boolean;
  /** Whether to preserve the name of `declaration` and, for a struct, its member names. */
  shouldPreserveName?(declaration: ModuleDeclaration): boolean;
  /** Prefix of generated module-scope names, so that two outputs can be linked into one module. */
  readonly prefix?: string;
  readonly substituteExternal?: ExternalPrinter;
  /** Maps a declaration to the one that is printed, and referenced, instead of it. */
  readonly replacements?: ReadonlyMap<ModuleDeclaration, ModuleDeclaration> | undefined;
  /** Returns a function with the same signature to call instead of the callee of `call`. */
  redirectCall?(call: CallExpression): Declaration | undefined;
  /** Returns an iteration count after which `loop` must exit, whatever its condition. */
  getIterationGuard?(loop: ForStatement): number | undefined;
  /** Returns text to print before a statement of a block, which the caller later removes. */
  markStatement?(statement: Statement): string;
}

/** Printed code, with the module-scope declarations that it references. */
export interface CodeFragment {
  readonly code: string;
  readonly uses: ReadonlySet<Declaration>;
}

export interface PrintedDeclaration extends CodeFragment {
  /** A synthetic node if the printer generated the declaration. */
  readonly declaration: ModuleDeclaration;
}

export class Printer {
  readonly options: PrintOptions;
  /** Non-foreign declarations in order of first use. Printing one can append more. */
  readonly queue: ModuleDeclaration[] = [];
  /** Hoisted declarations, which are already printed when they are added to `queue`. */
  readonly hoisted: Map<ModuleDeclaration, CodeFragment> = new Map();
  readonly types: Map<Type, CodeFragment> = new Map();
  readonly constants: Map<ConstValue, CodeFragment & { readonly type: Type }> = new Map();
  /** The number of locals in scope. Restored after each block, so sibling blocks reuse names. */
  localCount = 0;
  /** The return type of the function being printed. */
  returnType: Type = VOID;
  /** False in module-scope expressions, which cannot call a generated function. */
  isInFunctionBody = false;
  /** The dynamic indices of the pointers that the function being printed passes as arguments. */
  argumentIndices: ReadonlySet<Expression> = new Set();
  /** The name of the `let` that holds each of the `argumentIndices` in a pointer `let`. */
  readonly savedIndices: Map<Expression, string> = new Map();
  readonly #names = new Map<Declaration, string>();
  readonly #hoistedByKey = new Map<string, ModuleDeclaration>();
  readonly #preservedNames: Set<string>;
  readonly #moduleNames: NameGenerator;
  readonly #localNames: NameGenerator;
  #generatedCount = 0;
  #uses = new Set<Declaration>();

  /** The printer adds each preserved or foreign name that it encounters to `preservedNames`. */
  constructor(options: PrintOptions, preservedNames: Set<string>) {
    const { prefix = "" } = options;
    this.options = options;
    this.#preservedNames = preservedNames;
    this.#moduleNames = new NameGenerator(
      (position) => prefix + getCapitalizedName(position),
      preservedNames,
    );
    this.#localNames = new NameGenerator(getLowercaseName, preservedNames);
  }

  /** Whether a generated name collides with a preserved name. */
  hasNameCollision(): boolean {
    return this.#moduleNames.hasCollision() || this.#localNames.hasCollision();
  }

  shouldPreserveName(declaration: ModuleDeclaration): boolean {
    const { options } = this;
    return Boolean(options.isForeign?.(declaration) || options.shouldPreserveName?.(declaration));
  }

  /** Records that the current fragment references `declaration`, and returns its printed name. */
  useDeclaration(declaration: Declaration): string {
    if (declaration.kind === "external") return this.#preserveName(declaration);
    if (isLocal(declaration)) return this.#names.get(declaration) as string;
    this.#uses.add(declaration);
    return this.getPrintedName(declaration);
  }

  /** Returns the printed name of `declaration`. The first call assigns the name and queues it. */
  getPrintedName(original: ModuleDeclaration): string {
    const declaration = this.options.replacements?.get(original) ?? original;
    let name = this.#names.get(declaration);
    if (name === undefined) {
      name = this.shouldPreserveName(declaration)
        ? this.#preserveName(declaration)
        : this.#generateName();
      this.#names.set(declaration, name);
      if (!this.options.isForeign?.(declaration)) this.queue.push(declaration);
    }
    return name;
  }

  getLocalName(index: number): string {
    return this.#localNames.getName(index);
  }

  declareLocal(declaration: VariableDeclaration | Parameter): string {
    const name = this.getLocalName(this.localCount++);
    this.#names.set(declaration, name);
    return name;
  }

  /** Runs `print` and returns its code and references as a separate fragment. */
  captureFragment(print: () => string): CodeFragment {
    const outerUses = this.#uses;
    const uses = new Set<Declaration>();
    this.#uses = uses;
    const code = print();
    this.#uses = outerUses;
    return { code, uses };
  }

  /** Adds the references of a captured fragment to the current one, and returns its code. */
  insertFragment({ code, uses }: CodeFragment): string {
    for (const declaration of uses) this.#uses.add(declaration);
    return code;
  }

  /** Declares a value or type at module scope, deduplicated by code. Returns a reference to it. */
  hoistFragment(
    fragment: CodeFragment,
    createDeclaration: (name: string) => ModuleDeclaration,
  ): CodeFragment {
    const hoisted = this.hoistDeclaration(fragment.code, (name) => {
      const declaration = createDeclaration(name);
      return {
        declaration,
        code: `${declaration.kind} ${name}=${fragment.code};`,
        uses: fragment.uses,
      };
    });
    return { code: this.getPrintedName(hoisted), uses: new Set([hoisted]) };
  }

  /** Declares and uses a function, given its code from the parameter list on. Returns its name. */
  hoistFunction({ code, uses }: CodeFragment, returnType: Type): string {
    const hoisted = this.hoistDeclaration(code, (name) => ({
      declaration: createSyntheticFunction(name, returnType),
      code: `fn ${name}${code}`,
      uses,
    }));
    return this.useDeclaration(hoisted);
  }

  /** Returns the generated declaration for `key`. The first call names, prints and queues it. */
  hoistDeclaration(key: string, print: (name: string) => PrintedDeclaration): ModuleDeclaration {
    return getOrInsertComputed(this.#hoistedByKey, key, () => {
      const name = this.#generateName();
      const { declaration, ...fragment } = print(name);
      this.#names.set(declaration, name);
      this.hoisted.set(declaration, fragment);
      this.queue.push(declaration);
      return declaration;
    });
  }

  #generateName(): string {
    return this.#moduleNames.getName(this.#generatedCount++);
  }

  #preserveName({ name }: Declaration): string {
    this.#preservedNames.add(name.text);
    return name.text;
  }
}

function isLocal(
  declaration: Declaration,
): declaration is Parameter | (VariableDeclaration & { scope: "function" }) {
  return (
    declaration.kind === "parameter" || ("scope" in declaration && declaration.scope === "function")
  );
}
