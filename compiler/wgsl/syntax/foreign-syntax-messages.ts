/** Diagnostic messages for syntax from other languages, each with the WGSL equivalent. */

import type { DiagnosticMessage } from "../../diagnostics/collector.ts";
import { toCamelCase } from "../../diagnostics/suggest.ts";
import { formatRenderModeLines, formatUniformReplacement } from "./engine-declarations.ts";
import type { Token } from "./lexer.ts";

const ENTRY_POINT_HINTS = {
  fragment:
    "a surface shader starts at `fn surface(in: SurfaceInput) -> SurfaceOutput`, and a plain module at `@fragment fn main() -> @location(0) vec4f`",
  vertex:
    "a surface shader with `//! bounds` returns an offset from `fn vertex(in: VertexInput) -> vec3f`, or a `VertexOutput` that starts from `vertex_default(in)`; a plain module has `@vertex fn main() -> @builtin(position) vec4f`",
};

function getMethodHint(receiver: string, name: string): string {
  if (/^(?:[Mm]athf?|glm)$/.test(receiver)) return `write \`${name.toLowerCase()}(…)\` alone`;
  if (!name.startsWith("Sample")) return `call a function instead: \`${name}(value, …)\``;
  return `write \`tex_${toCamelCase(receiver)}(uv)\`; in a plain module, \`textureSample(${receiver}, imageSampler, uv)\``;
}

export const FOREIGN_SYNTAX = {
  typeBeforeName: (replacement: string): DiagnosticMessage => ({
    message: "in WGSL the type comes after the name",
    hint: `write \`${replacement}\``,
  }),
  typeBeforeLocalName: (
    typedName: string,
    hasValue: boolean,
    isLoopCounter: boolean,
  ): DiagnosticMessage => ({
    message: "in WGSL a variable starts with `let` or `var`, and its type comes after the name",
    hint:
      hasValue && !isLoopCounter
        ? `write \`let ${typedName} = …;\`, or \`var ${typedName} = …;\` if it changes later`
        : `write \`var ${typedName}${hasValue ? " = …" : ""};\``,
  }),
  returnTypeBeforeName: (signature: string): DiagnosticMessage => ({
    message: "in WGSL a function starts with `fn`, and its return type comes last",
    hint: `write \`${signature} { … }\``,
  }),
  foreignEntryPoint: (name: string, stage: keyof typeof ENTRY_POINT_HINTS): DiagnosticMessage => ({
    message: `\`${name}\` is another language's entry point, and in WGSL a function starts with \`fn\``,
    hint: ENTRY_POINT_HINTS[stage],
  }),
  foreignFunctionKeyword: (word: string): DiagnosticMessage => ({
    message: `a function starts with \`fn\`, not \`${word}\``,
    hint: "write `fn name(x: f32) -> f32 { … }`",
  }),
  missingFunctionBody: (): DiagnosticMessage => ({
    message: "this function has no body",
    hint: "remove the line: WGSL needs no prototypes, since declarations can come in any order",
  }),
  missingReturnArrow: (): DiagnosticMessage => ({
    message: "a return type follows `->`",
    hint: "write `fn name(…) -> Type { … }`",
  }),
  outParameter: (qualifier: string, name: string): DiagnosticMessage => ({
    message: `WGSL has no \`${qualifier}\` parameters`,
    hint: `return the value, or take a pointer such as \`${name}: ptr<function, f32>\` and assign to \`*${name}\``,
  }),
  defaultArgument: (name: string): DiagnosticMessage => ({
    message: `\`${name}\` cannot have a default value`,
    hint: "remove the `=` and the value, and give a value wherever one is needed",
  }),
  namedArguments: (callee: string): DiagnosticMessage => ({
    message: `\`${callee}\` takes positional arguments, not named ones`,
    hint: `write \`${callee}(a, b, …)\`; for a struct, you can also declare a \`var\` and set its members one by one`,
  }),
  destructuring: (keyword: string): DiagnosticMessage => ({
    message: `a \`${keyword}\` declares one name`,
    hint: `write one declaration per component: \`${keyword} x = value.x; ${keyword} y = value.y;\``,
  }),
  uniformDeclaration(name: string, type: string, statement: string): DiagnosticMessage {
    const isTexture = type.startsWith("texture");
    const header = formatUniformReplacement(name, type, statement);
    const binding = `@group(0) @binding(0) var${isTexture ? "" : "<uniform>"} ${name}: ${type};`;
    return {
      message: `WGSL has no \`uniform\` declarations${isTexture ? ", and declares a texture with `var`" : ""}`,
      hint: `add the header line ${header}; in a plain module, write \`${binding}\``,
    };
  },
  samplerDeclaration: (name: string): DiagnosticMessage => ({
    message: "WGSL declares a sampler with `var`",
    hint: `remove the line, as each \`//! texture\` has its own; in a plain module, write \`@group(0) @binding(0) var ${name}: sampler;\``,
  }),
  constantBuffer: (): DiagnosticMessage => ({
    message: "WGSL has no `cbuffer`",
    hint: "add a header line such as `//! param gain: f32 = 1` for each value; in a plain module, put a struct in a `var<uniform>`",
  }),
  shaderType: (): DiagnosticMessage => ({
    message: "WGSL has no `shader_type`",
    hint: "remove the line; a screen effect says `//! kind: post` in its header",
  }),
  renderMode: (statement: string): DiagnosticMessage => ({
    message: "WGSL has no `render_mode`",
    hint: `write header lines such as ${formatRenderModeLines(statement)}`,
  }),
  statementAttribute: (): DiagnosticMessage => ({
    message: "a statement cannot start with `[`",
    hint: "remove the brackets and their contents: WGSL has no attributes such as `[unroll]` or `[branch]`",
  }),
  varyingDeclaration: (qualifier: string, name: string, type: string): DiagnosticMessage => ({
    message: `WGSL has no \`${qualifier}\` variables: a function takes its inputs and returns its outputs`,
    hint: `read a field of \`in\`, such as \`in.uv\`, or add the header line \`//! varying ${toCamelCase(name)}: ${type}\` and write it in \`fn vertex\`; in a plain module, give the entry point \`@location(0) ${name}: ${type}\``,
  }),
  layoutQualifier: (): DiagnosticMessage => ({
    message: "WGSL has no `layout` qualifier",
    hint: "write attributes instead, such as `@location(0)` or `@group(0) @binding(0)`",
  }),
  bracketAttribute: (): DiagnosticMessage => ({
    message: "an attribute starts with `@`, not with brackets",
    hint: "write `@group(0) @binding(0)`, `@fragment` and so on",
  }),
  precisionStatement: (): DiagnosticMessage => ({
    message: "WGSL has no `precision` statement",
    hint: "remove the line: `f32` always has full precision",
  }),
  typedefDeclaration: (): DiagnosticMessage => ({
    message: "WGSL declares a type alias with `alias`",
    hint: "write `alias Name = vec3f;`",
  }),
  exportKeyword: (): DiagnosticMessage => ({
    message: "a declaration needs no keyword to be exported",
    hint: "remove the keyword: another file can import any function, constant or struct",
  }),
  moduleScopeLet: (name: string): DiagnosticMessage => ({
    message: "`let` is only allowed inside a function",
    hint: `write \`const ${name} = …;\`, or look for a \`}\` that ends the function too early`,
  }),
  letMut: (name: string): DiagnosticMessage => ({
    message: "WGSL has no `mut`",
    hint: `write \`var ${name} = …;\` for a value that changes`,
  }),
  conditionalExpression: (form: string): DiagnosticMessage => ({
    message: `WGSL has no \`${form}\` expression`,
    hint: "write `select(if_false, if_true, condition)`, with the false value first, or use an `if` statement",
  }),
  modFunction: (): DiagnosticMessage => ({
    message: "WGSL has no `mod` function, and reserves the word",
    hint: "write `x - y * floor(x / y)`, or `x % y` if `x` is never negative",
  }),
  prefixIncrement: (symbol: string, operand: string): DiagnosticMessage => ({
    message: `WGSL has no prefix \`${symbol}\``,
    hint: `write \`${operand}${symbol}\`, or \`${operand} ${symbol[0]}= 1\``,
  }),
  incrementAsValue: (symbol: string, operand: Token): DiagnosticMessage => ({
    message: `\`${symbol}\` is a statement in WGSL, not an expression`,
    hint: `write \`${operand.kind === "name" ? operand.text : "i"}${symbol};\` as a separate statement`,
  }),
  bodyWithoutBraces: (keyword: string): DiagnosticMessage => ({
    message: `the body of \`${keyword}\` needs braces, even for one statement`,
    hint: `put \`{\` and \`}\` around it: \`${keyword}${keyword === "else" ? "" : " (…)"} { … }\``,
  }),
  clauseWithoutBraces: (): DiagnosticMessage => ({
    message: "the body of a `case` needs braces",
    hint: "write `case 1, 2: { … }`; a case never falls through, so it needs no `break`",
  }),
  fallthrough: (): DiagnosticMessage => ({
    message: "a `case` cannot fall through",
    hint: "list the values that share a body: `case 1, 2: { … }`",
  }),
  foreignElseIf: (word: string): DiagnosticMessage => ({
    message: `WGSL has no \`${word}\``,
    hint: "write `else if`",
  }),
  doWhile: (): DiagnosticMessage => ({
    message: "WGSL has no `do … while` loop",
    hint: "write `for (var i = 0; i < 8; i++) { …; if !condition { break; } }`, or `loop { … }` in a plain module",
  }),
  arraySizeSuffix: (size: string): DiagnosticMessage => ({
    message: "an array's size belongs inside its type",
    hint: `write \`name: array<f32, ${size}>\`, with your element type for \`f32\``,
  }),
  arrayLiteral: (element: string): DiagnosticMessage => ({
    message: "WGSL creates an array or struct with a constructor call",
    hint: `write \`array(a, b, c)\` or \`array<${element}, 3>(a, b, c)\`, and \`Name(a, b)\` for a struct`,
  }),
  castExpression: (type: string): DiagnosticMessage => ({
    message: "in WGSL a value is converted by calling the type",
    hint: `write \`${type}(value)\``,
  }),
  methodCall: (receiver: string, name: string): DiagnosticMessage => ({
    message: `\`.${name}\` cannot be called, as WGSL has no methods or namespaces`,
    hint: getMethodHint(receiver, name),
  }),
  scopeOperator: (): DiagnosticMessage => ({
    message: "WGSL has no `::`, and no namespaces",
    hint: "write the name alone; `Type()` makes a value of all zeros",
  }),
  newKeyword: (type: string): DiagnosticMessage => ({
    message: "WGSL has no `new`",
    hint: `write \`${type}(…)\` alone`,
  }),
  tupleExpression: (): DiagnosticMessage => ({
    message: "parentheses alone cannot group several values",
    hint: "put a type before them, as in `vec3f(a, b, c)`",
  }),
  foreignOperator: (actual: string, expected: string): DiagnosticMessage => ({
    message: `WGSL has no \`${actual}\` operator`,
    hint: `write \`${expected}\``,
  }),
  unaryPlus: (): DiagnosticMessage => ({
    message: "expected a value, but found `+`",
    hint: "remove the `+`: WGSL has no plus sign before a value",
  }),
  chainedAssignment: (): DiagnosticMessage => ({
    message: "a statement can assign only once",
    hint: "write one assignment per statement, and end each with `;`",
  }),
  assignmentAsValue: (): DiagnosticMessage => ({
    message: "`=` is an assignment, which is not allowed in an expression",
    hint: "write `==` to compare",
  }),
  commaOperator: (): DiagnosticMessage => ({
    message: "WGSL has no comma operator, and a statement declares one name",
    hint: "write separate statements, or call a type to group values: `vec2f(a, b)`",
  }),
  stringLiteral: (): DiagnosticMessage => ({
    message: "WGSL has no strings",
    hint: "write a number, or a vector such as `vec3f(1.0, 0.5, 0.0)` for a color",
  }),
};
