/**
 * The abstract syntax tree (AST). The parser creates each node with its mutable fields empty, and
 * the checker fills them in, so there is a single tree and a node's hidden class never changes.
 * Parentheses have no node, but the span of a parenthesized expression's parent includes them.
 */

import type { Source, Span } from "../diagnostics/source.ts";
import type { AccessMode, AddressSpace, Type } from "./types.ts";

/**
 * The value of a const-expression. An abstract integer is a `bigint`; any other number is a
 * `number` rounded to its type. A vector, array or struct is a list; a matrix is a list of columns.
 * The zero value of an array or struct of any size is the empty list: see `getElementValue`.
 * Lists are shared, so a full traversal can take time exponential in the size of the source.
 */
export type ConstValue = number | bigint | boolean | readonly ConstValue[];

/** The earliest phase in which an expression can be evaluated. */
export type EvaluationStage = "const" | "override" | "runtime";

/** The memory that a reference or a pointer refers to. */
export interface MemoryView {
  readonly space: AddressSpace;
  readonly access: AccessMode;
  /** The root identifier: the variable or pointer parameter through which memory is accessed. */
  readonly root: VariableDeclaration | Parameter;
}

export interface SpannedName extends Span {
  readonly text: string;
}

export interface Attribute extends Span {
  readonly name: string;
  readonly args: readonly Expression[];
  /** The filter of a `@diagnostic`, which has no `args`. */
  readonly filter: DiagnosticFilter | undefined;
}

export interface DiagnosticFilter {
  readonly severity: SpannedName;
  /** One name, or two joined by a dot. */
  readonly rule: SpannedName;
}

// Expressions

interface ExpressionBase extends Span {
  /**
   * The type after automatic conversion. It stays abstract only inside a larger const-expression,
   * as the initializer of a `const`, or after `_ =`. For a reference it is the store type, and for
   * an identifier that names a type it is that type. `INVALID` until checked.
   */
  type: Type;
  stage: EvaluationStage;
  /**
   * The constant value, of `type`. Set on every evaluated const-expression. Regardless of `stage`,
   * also set on `false && x` and `true || x`, and on expressions of only those and constants.
   */
  value: ConstValue | undefined;
  /** Set on references and pointers. `type.kind` distinguishes the two. */
  view: MemoryView | undefined;
}

/** The parser sets a literal's `type`, `stage` and `value`. */
export interface Literal extends ExpressionBase {
  readonly kind: "literal";
}

/** A reference by name to a value, type, function or enumerant. */
export interface Identifier extends ExpressionBase {
  readonly kind: "identifier";
  readonly name: string;
  readonly templateArgs: readonly Expression[] | undefined;
  /** The resolved declaration, or `undefined` for a predeclared name. */
  target: Declaration | undefined;
}

export interface CallExpression extends ExpressionBase {
  readonly kind: "call";
  readonly callee: Identifier;
  readonly args: readonly Expression[];
  /** Identified by `callee.target` (function), `callee.name` (builtin) or `type` (constructor). */
  calleeKind: "function" | "builtin" | "constructor" | undefined;
}

export interface MemberAccess extends ExpressionBase {
  readonly kind: "member";
  /** A struct or a vector, or a pointer to one. */
  readonly base: Expression;
  readonly member: SpannedName;
  /** The index of the struct member, or of each component of the swizzle. */
  indices: readonly number[];
}

export interface IndexAccess extends ExpressionBase {
  readonly kind: "index";
  readonly base: Expression;
  readonly index: Expression;
}

export type UnaryOperator = "-" | "!" | "~" | "*" | "&";

export interface UnaryExpression extends ExpressionBase {
  readonly kind: "unary";
  readonly operator: UnaryOperator;
  readonly operand: Expression;
}

export type AssignableOperator = "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>";
type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type BinaryOperator = AssignableOperator | ComparisonOperator | "&&" | "||";

export interface BinaryExpression extends ExpressionBase {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export type Expression =
  | Literal
  | Identifier
  | CallExpression
  | MemberAccess
  | IndexAccess
  | UnaryExpression
  | BinaryExpression;

// Declarations

interface DeclarationBase extends Span {
  readonly name: SpannedName;
  readonly attributes: readonly Attribute[];
  /** The value type, the store type, the declared type, or a function's return type. */
  type: Type;
}

/** A `const`, `override`, `let` or `var`, in a module or in a function. */
export interface VariableDeclaration extends DeclarationBase {
  readonly kind: "const" | "override" | "let" | "var";
  /** The address space and access mode of a `var`, as written. */
  readonly templateArgs: readonly Expression[] | undefined;
  readonly annotation: Identifier | undefined;
  readonly initializer: Expression | undefined;
  readonly scope: "module" | "function";
  /** The memory of a `var`, or the memory that a pointer `let` points to. */
  view: MemoryView | undefined;
}

export interface Parameter extends DeclarationBase {
  readonly kind: "parameter";
  readonly annotation: Identifier;
}

export interface MemberDeclaration extends DeclarationBase {
  readonly kind: "struct-member";
  readonly annotation: Identifier;
}

export interface StructDeclaration extends DeclarationBase {
  readonly kind: "struct";
  readonly members: readonly MemberDeclaration[];
}

export interface AliasDeclaration extends DeclarationBase {
  readonly kind: "alias";
  readonly annotation: Identifier;
}

export interface FunctionDeclaration extends DeclarationBase {
  readonly kind: "function";
  readonly parameters: readonly Parameter[];
  readonly returnAttributes: readonly Attribute[];
  readonly returnAnnotation: Identifier | undefined;
  readonly body: BlockStatement;
  /** The function and builtin calls in `body`, in evaluation order. */
  readonly calls: CallExpression[];
  /** The module-scope `var`s and `override`s that `body` references directly, with first uses. */
  readonly globals: Map<VariableDeclaration, Identifier>;
}

/** A read-only, uniform runtime value that is declared outside WGSL. Not created by the parser. */
export interface ExternalDeclaration extends DeclarationBase {
  readonly kind: "external";
  /** The declared inclusive range of each field that has one. It applies to every component. */
  readonly fieldRanges?: ReadonlyMap<string, readonly [min: number, max: number]>;
}

export type ModuleDeclaration =
  VariableDeclaration | StructDeclaration | AliasDeclaration | FunctionDeclaration;

export type Declaration = ModuleDeclaration | Parameter | ExternalDeclaration;

// Statements

/** The ways control flow can exit a statement, as a bit mask of `BEHAVIOR` flags. */
export type Behaviors = number;

export const BEHAVIOR = { next: 1, break: 2, continue: 4, return: 8 } as const;

export interface BlockStatement extends Span {
  readonly kind: "block";
  readonly attributes: readonly Attribute[];
  readonly statements: readonly Statement[];
  behaviors: Behaviors;
}

export interface AssignmentStatement extends Span {
  readonly kind: "assignment";
  /** Absent in `_ = value`. */
  readonly target: Expression | undefined;
  /** The operator of a compound assignment. */
  readonly operator: AssignableOperator | undefined;
  readonly value: Expression;
}

export interface IncrementStatement extends Span {
  readonly kind: "increment";
  readonly target: Expression;
  readonly operator: "++" | "--";
}

interface CallStatement extends Span {
  readonly kind: "call-statement";
  readonly call: CallExpression;
}

export interface IfStatement extends Span {
  readonly kind: "if";
  readonly attributes: readonly Attribute[];
  readonly condition: Expression;
  readonly consequent: BlockStatement;
  readonly alternate: IfStatement | BlockStatement | undefined;
  behaviors: Behaviors;
}

export interface SwitchClause extends Span {
  readonly selectors: readonly (Expression | "default")[];
  readonly body: BlockStatement;
}

export interface SwitchStatement extends Span {
  readonly kind: "switch";
  readonly attributes: readonly Attribute[];
  readonly selector: Expression;
  readonly bodyAttributes: readonly Attribute[];
  readonly clauses: readonly SwitchClause[];
  behaviors: Behaviors;
}

export interface LoopStatement extends Span {
  readonly kind: "loop";
  readonly attributes: readonly Attribute[];
  readonly body: BlockStatement;
  /** In the scope of `body`. A `break-if` can only be its last statement. */
  readonly continuing: BlockStatement | undefined;
  behaviors: Behaviors;
}

export interface ForStatement extends Span {
  readonly kind: "for";
  readonly attributes: readonly Attribute[];
  readonly initializer:
    | VariableDeclaration
    | AssignmentStatement
    | IncrementStatement
    | CallStatement
    | undefined;
  readonly condition: Expression | undefined;
  readonly update: AssignmentStatement | IncrementStatement | CallStatement | undefined;
  readonly body: BlockStatement;
  behaviors: Behaviors;
}

export interface WhileStatement extends Span {
  readonly kind: "while";
  readonly attributes: readonly Attribute[];
  readonly condition: Expression;
  readonly body: BlockStatement;
  behaviors: Behaviors;
}

export interface ReturnStatement extends Span {
  readonly kind: "return";
  readonly value: Expression | undefined;
}

export interface JumpStatement extends Span {
  readonly kind: "break" | "continue" | "discard";
}

interface BreakIfStatement extends Span {
  readonly kind: "break-if";
  readonly condition: Expression;
}

export interface ConstAssert extends Span {
  readonly kind: "const-assert";
  readonly condition: Expression;
}

export type Statement =
  | BlockStatement
  | VariableDeclaration
  | AssignmentStatement
  | IncrementStatement
  | CallStatement
  | IfStatement
  | SwitchStatement
  | LoopStatement
  | ForStatement
  | WhileStatement
  | ReturnStatement
  | JumpStatement
  | BreakIfStatement
  | ConstAssert;

// Modules

export type Directive = Span &
  (
    | { readonly kind: "enable" | "requires"; readonly names: readonly SpannedName[] }
    | { readonly kind: "diagnostic"; readonly filter: DiagnosticFilter }
  );

/** `import { a, b as c } from "./file.wgsl";`, the only extension to WGSL's syntax. */
export interface ImportDeclaration extends Span {
  readonly names: readonly { readonly imported: SpannedName; readonly local: SpannedName }[];
  /** The text between the quotes. Its span includes them. */
  readonly path: SpannedName;
}

export interface WgslModule {
  readonly source: Source;
  readonly imports: readonly ImportDeclaration[];
  readonly directives: readonly Directive[];
  /** In source order. */
  readonly declarations: readonly ModuleDeclaration[];
  readonly assertions: readonly ConstAssert[];
  /** The ranges in which syntax errors may have left the AST incomplete, in source order. */
  readonly errorRanges: readonly Span[];
}
