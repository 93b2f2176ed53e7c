/** Reachability queries, based on the statement `behaviors` that the checker computes. */

import { BEHAVIOR, type BlockStatement, type Statement } from "../ast.ts";

/** Whether control flow can reach the statement after `statement`. */
export function canFallThrough(statement: Statement): boolean {
  if ("behaviors" in statement) return (statement.behaviors & BEHAVIOR.next) !== 0;
  return statement.kind !== "return" && statement.kind !== "break" && statement.kind !== "continue";
}

/** Whether control flow can reach the next iteration from the loop's `body`. */
export function canReachNextIteration(body: BlockStatement): boolean {
  return (body.behaviors & (BEHAVIOR.next | BEHAVIOR.continue)) !== 0;
}
