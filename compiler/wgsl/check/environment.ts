import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import type { ConstValue, Declaration } from "../ast.ts";
import type { StructType, Type } from "../types.ts";

/** A member that is not part of its struct's type: constructors and constant values exclude it. */
export interface OptionalMember {
  readonly name: string;
  readonly type: Type;
  readonly doc?: string | undefined;
  /** Its value after a positional constructor. Default: zero. */
  readonly constructorValue?: ConstValue | undefined;
}

/**
 * The scope between a module and WGSL's predeclared names. Its declarations are already checked
 * and are never mutated. A declaration whose `type` is `INVALID` suppresses errors at its uses.
 */
export interface CheckerEnvironment {
  /** Whether the module may opt in to extensions that not every browser supports. */
  readonly allowsExtensions?: boolean;
  /** May parse and check other modules. */
  lookup(name: string): Declaration | undefined;
  /** The candidates for "did you mean". */
  listNames(): Iterable<string>;
  /** Returns a specific message for an undefined `name`, which replaces the spelling suggestion. */
  explainUndefined?(name: string): DiagnosticMessage | undefined;
  /** Returns the members that code can access on `struct`, besides those of its type. */
  getOptionalMembers?(struct: StructType): readonly OptionalMember[];
  /** Returns a hint for a missing member of one of the environment's structs or externals. */
  getMemberHint?(struct: StructType, name: string): string | undefined;
  /** Returns a hint on how to obtain a value of `type`, if there is a better way than `T(…)`. */
  getValueHint?(type: Type): string | undefined;
}

export function indexByName(declarations: readonly Declaration[]): Map<string, Declaration> {
  return new Map(declarations.map((declaration) => [declaration.name.text, declaration]));
}

/** Returns an environment in which `declarations` shadow those of `outer`. */
export function extendEnvironment(
  declarations: ReadonlyMap<string, Declaration>,
  outer: CheckerEnvironment,
): CheckerEnvironment {
  return {
    ...outer,
    lookup: (name) => declarations.get(name) ?? outer.lookup(name),
    listNames: () => [...declarations.keys(), ...outer.listNames()],
  };
}
