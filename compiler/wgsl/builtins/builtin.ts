import type { ExtensionName } from "../extensions.ts";
import type { Type } from "../types.ts";

export type ShaderStage = "vertex" | "fragment" | "compute";

/** One overload, with all type parameters instantiated. */
export interface OverloadSignature {
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** For a texture builtin, the role of each parameter, such as `coords` or `offset`. */
  readonly roles?: readonly string[];
}

/** The overloads of a builtin function or an operator. */
export interface OverloadSet {
  /** Returns the candidate overloads for the argument types `args`, in order of preference. */
  getCandidates(args: readonly Type[]): Iterable<OverloadSignature>;
  /** Describes the accepted arguments, for a hint. */
  describeUsage(args: readonly Type[]): string;
}

/** The second argument of a subgroup or quad builtin that reads from another invocation. */
export interface LaneArgument {
  readonly role: string;
  /** A constant value must be at least 0 and less than this. */
  readonly limit: number;
  readonly mustBe?: "constant" | "uniform";
}

/** A builtin function or an operator. */
export interface Builtin extends OverloadSet {
  /** An operator's name is its symbol, except that unary minus is `negate`. */
  readonly name: string;
  /** Whether a const-expression may call it. */
  readonly constant: boolean;
  /** Whether a call may be used as a statement, discarding its result. */
  readonly discardable?: boolean;
  /** The shader stages that may call it. Undefined means all stages. */
  readonly stages?: readonly ShaderStage[] | undefined;
  /** The extension that declares it. */
  readonly extension?: ExtensionName;
  /** For a subgroup builtin, whether uniform arguments give a result that is uniform in a subgroup. */
  readonly isSubgroupUniform?: boolean;
  readonly lane?: LaneArgument;
}
