/** Checks the iteration limits of single loops and of loop nests, including nests across calls. */

import type { LimitSuggestion } from "../cost/overrides.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import { isUserCode } from "../prelude/prelude.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { ForStatement, FunctionDeclaration } from "../wgsl/ast.ts";
import { type AstNode, forEachChild } from "../wgsl/walk.ts";
import { recordLetValue } from "./constant-propagation.ts";
import {
  countIterations,
  DEFAULT_MAX_ITERATIONS,
  type LoopBound,
  MAX_SIMULATED_ITERATIONS,
} from "./iteration-count.ts";
import * as messages from "./messages.ts";

/** The limit on a loop nest, as a multiple of the limit on one loop. */
const NESTED_LIMIT_FACTOR = 8;

const loopBounds = new WeakMap<ForStatement, LoopBound>();

/** For each function, the maximum total iteration count of any loop nest that starts in it. */
const nestedIterationCounts = new WeakMap<FunctionDeclaration, number>();

/** Returns the iteration count of `loop`. `checkLoops` must have visited its function. */
export function getIterationCount(loop: ForStatement): number {
  return loopBounds.get(loop)?.count ?? 1;
}

/** Returns the count at which the printed `loop` must stop, if a run-time value bounds it. */
export function getIterationGuard(loop: ForStatement): number | undefined {
  const bound = loopBounds.get(loop);
  return bound?.needsGuard ? bound.count : undefined;
}

interface LoopCheckContext {
  readonly enclosingFunction: FunctionDeclaration;
  /** Whether the checker reported an error in `span`. A loop with an invalid header is skipped. */
  readonly hasError: (span: Span) => boolean;
  readonly report: DiagnosticCallback;
  readonly maxIterations: number;
}

/** Results are cached, so each function is checked once even if several shaders reach it. */
export function checkLoops(
  functions: Iterable<FunctionDeclaration>,
  hasError: LoopCheckContext["hasError"],
  report: DiagnosticCallback,
  maxIterations: number = DEFAULT_MAX_ITERATIONS,
): void {
  for (const declaration of sortCalleesFirst(functions, nestedIterationCounts)) {
    const iterationCount = countNestedIterations(declaration.body, {
      enclosingFunction: declaration,
      hasError,
      report,
      maxIterations,
    });
    // Prelude loops are exempt from the nesting limit; only the cost estimate counts them.
    nestedIterationCounts.set(declaration, isUserCode(declaration) ? iterationCount : 1);
  }
}

/**
 * Returns the maximum total iteration count of any loop nest in `node`. A rejected loop counts as
 * one iteration, so that it causes no errors in the enclosing loops.
 */
function countNestedIterations(node: AstNode, context: LoopCheckContext): number {
  let maxIterations = 1;
  forEachChild(node, (child) => {
    maxIterations = Math.max(maxIterations, countNestedIterations(child, context));
  });
  switch (node.kind) {
    case "let":
      if (!context.hasError(node)) recordLetValue(node);
      return maxIterations;
    case "call": {
      const callee = getCallee(node);
      return Math.max(maxIterations, (callee && nestedIterationCounts.get(callee)) ?? 1);
    }
    case "while":
    case "loop":
      context.report(
        { ...node, end: node.start + node.kind.length },
        messages.unboundedLoopKind(node.kind),
      );
      return maxIterations;
    case "for":
      return checkForLoop(node, maxIterations, context);
    default:
      return maxIterations;
  }
}

function checkForLoop(
  loop: ForStatement,
  innerIterations: number,
  { enclosingFunction, hasError, report, maxIterations }: LoopCheckContext,
): number {
  if (hasError({ source: loop.source, start: loop.start, end: loop.body.start }))
    return innerIterations;
  const bound = countIterations(loop, enclosingFunction.body, maxIterations);
  if ("span" in bound) {
    const { span, excessiveCount, ...message } = bound;
    report(span, { ...message, ...suggestLimit(excessiveCount) });
    return innerIterations;
  }
  loopBounds.set(loop, bound);
  const totalCount = bound.count * innerIterations;
  const maxTotalCount = maxIterations * NESTED_LIMIT_FACTOR;
  if (totalCount <= maxTotalCount) return totalCount;
  const headerSpan = { source: loop.source, start: loop.start, end: (loop.update ?? loop).end };
  report(headerSpan, {
    ...messages.tooManyNestedIterations(bound.count, innerIterations, maxTotalCount),
    ...suggestLimit(Math.ceil(totalCount / NESTED_LIMIT_FACTOR)),
  });
  return 1;
}

function suggestLimit(maxLoopIterations: number | undefined): LimitSuggestion {
  return maxLoopIterations && maxLoopIterations <= MAX_SIMULATED_ITERATIONS
    ? { requiredLimits: { maxLoopIterations } }
    : {};
}
