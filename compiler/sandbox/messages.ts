/** Sandbox diagnostics. Each hint names the supported alternative. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import { getSpanText, type Span } from "../diagnostics/source.ts";
import type { ForStatement } from "../wgsl/ast.ts";

const createForbiddenError = (message: string, hint: string): DiagnosticMessage => ({
  code: "shader-forbidden",
  message,
  hint,
});

const createUnboundedLoopError = (message: string, hint: string): DiagnosticMessage => ({
  code: "shader-loop-unbounded",
  message,
  hint,
});

const UNSANDBOXED_HINT = "for that, write a `kind: raw` or `kind: pass` shader";
const DECLARE_TEXTURE_HINT =
  'declare `//! texture albedo: color = "white"` in the header, and read it with `tex_albedo(uv)`';

export const forbiddenDirective = (kind: string): DiagnosticMessage =>
  createForbiddenError(
    `this kind of shader cannot use \`${kind}\``,
    "remove it: the shader must compile identically in every browser",
  );

export const forbiddenEntryPoint = (stage: string): DiagnosticMessage =>
  createForbiddenError(
    `this kind of shader cannot have its own \`@${stage}\` entry point`,
    "remove the attribute, as the wrapper has the entry points; to write your own, use `kind: raw`",
  );

export const forbiddenBinding: DiagnosticMessage = createForbiddenError(
  "this kind of shader cannot declare bindings",
  "declare a `//! param` or a `//! texture` in the header instead",
);

export const forbiddenModuleVariable = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` is a \`var\` outside any function`,
    "make it a `const`, a `//! param` or a local variable",
  );

export const forbiddenOverride = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` is an \`override\`, and each of its values would be a new pipeline`,
    "make it a `const` or a `//! param`",
  );

export const forbiddenDiscard: DiagnosticMessage = createForbiddenError(
  "this kind of shader cannot use `discard`",
  "use `//! blend: mask`, and return an `opacity` of 0 where the pixel should be discarded",
);

export const forbiddenTextureStore = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` writes a texture, which this kind of shader cannot`,
    UNSANDBOXED_HINT,
  );

export const forbiddenTextureCall = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` takes a texture handle, and this kind of shader has none`,
    DECLARE_TEXTURE_HINT,
  );

export const forbiddenHandleType = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `this kind of shader cannot use the handle type \`${name}\``,
    DECLARE_TEXTURE_HINT,
  );

export const forbiddenSharedMemory = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` is for shared memory, which this kind of shader lacks`,
    UNSANDBOXED_HINT,
  );

export const forbiddenArrayLength = (name: string): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` is for storage buffers, which this kind of shader lacks`,
    "keep the length of a fixed array in a `const`",
  );

export const arrayTooLarge = (elementCount: number, limit: number): DiagnosticMessage =>
  createForbiddenError(
    `an array in a function can have at most ${limit} elements, and this one has ${elementCount}`,
    "keep a fixed table in a `const` outside the function and index that, index a global directly as in `globals.name[i]`, or use a `data` texture",
  );

export const fragmentOnlyCall = (name: string, callerName: string | undefined): DiagnosticMessage =>
  createForbiddenError(
    `\`${name}\` requires the fragment stage, so \`vertex()\` cannot use it${callerName ? `, as it does through \`${callerName}\`` : ""}`,
    name.startsWith("tex_") ? `use \`${name}_lod\`, with level 0` : "move the call to `surface()`",
  );

export const unboundedLoopKind = (kind: string): DiagnosticMessage =>
  createUnboundedLoopError(
    `a \`${kind}\` has no fixed iteration count`,
    "write `for (var i = 0; i < 16; i++) { if done { break; } … }`",
  );

export const missingLoopCounter: DiagnosticMessage = createUnboundedLoopError(
  "this `for` does not initialize, test and update a single counter",
  "write it like `for (var i = 0; i < 16; i++)`",
);

export const loopCounterModified = (name: string): DiagnosticMessage =>
  createUnboundedLoopError(
    `this can change the loop's counter \`${name}\`, so the iteration count is not fixed`,
    `modify a copy of \`${name}\`, and use \`break\` or \`continue\` to skip iterations`,
  );

export const loopValueNotConstant = (part: "start" | "step", name: string): DiagnosticMessage =>
  createUnboundedLoopError(
    `the ${part} of \`${name}\` is not a constant`,
    "count from 0 to a constant, and compute the value from that counter in the body",
  );

const NEGATED_COMPARISONS: Readonly<Record<string, string>> = {
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

const toSingleLine = (span: Span | undefined): string =>
  span ? getSpanText(span).replace(/\s+/g, " ") : "";

/**
 * The hint rewrites `loop` with `constantTest` as its condition, and moves the original condition
 * into the body as an early `break`.
 */
export function loopBoundNotConstant(
  loop: ForStatement,
  name: string,
  constantTest: string,
): DiagnosticMessage {
  const condition = toSingleLine(loop.condition);
  const negated = condition.replace(
    /^(\S+) ([<>]=?) /,
    (_, left, operator) => `${left} ${NEGATED_COMPARISONS[operator]} `,
  );
  const breakCondition =
    negated === condition || /&&|\|\|/.test(condition) ? `!(${condition})` : negated;
  const loopHeader = `${toSingleLine(loop.initializer)}; ${name} ${constantTest}; ${toSingleLine(loop.update)}`;
  return createUnboundedLoopError(
    `the bound of \`${name}\` is not a constant`,
    `loop to a constant, the farthest that the bound can be, and leave early: \`for (${loopHeader}) { if ${breakCondition} { break; } … }\`; or loop to a param or global that has a range, such as \`[0, 16]\``,
  );
}

export const tooManyIterations = (iterationCount: number, limit: number): DiagnosticMessage =>
  createUnboundedLoopError(
    Number.isFinite(iterationCount)
      ? `this loop runs ${iterationCount} times, and the limit is ${limit}`
      : `this loop runs far more than the limit of ${limit} times, or never terminates`,
    "lower the bound or take larger steps, and make sure that the step moves towards the bound",
  );

export const tooManyNestedIterations = (
  outerCount: number,
  innerCount: number,
  limit: number,
): DiagnosticMessage =>
  createUnboundedLoopError(
    `this loop has ${outerCount} iterations with ${innerCount} nested iterations each, ${outerCount * innerCount} in total, and the limit is ${limit}`,
    "lower a bound here, or in the loops and functions inside it",
  );

export const sourceTooLarge = (bytes: number, limit: number): DiagnosticMessage => ({
  code: "shader-header-invalid",
  message: `the file has ${bytes} bytes, and the limit is ${limit}`,
  hint: 'move helpers to another file, and `import { name } from "./helpers.wgsl";` them',
});
