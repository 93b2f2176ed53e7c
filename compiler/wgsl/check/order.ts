import type { DiagnosticCallback } from "../../diagnostics/collector.ts";
import type { ModuleDeclaration } from "../ast.ts";
import * as messages from "./messages/names.ts";
import type { DependencyGraph } from "./names.ts";

/**
 * Sorts the declarations topologically, dependencies first. A use that closes a cycle is reported
 * and skipped. The depth-first search is iterative, because a dependency chain can be any length.
 */
export function sortByDependencies(
  uses: DependencyGraph,
  report: DiagnosticCallback,
): Iterable<ModuleDeclaration> {
  const ordered = new Set<ModuleDeclaration>();
  /** For each visited declaration, the number of its uses that have been traversed. */
  const visitedUseCounts = new Map<ModuleDeclaration, number>();
  const cyclic = new Set<ModuleDeclaration>();
  for (const start of uses.keys()) {
    const path = ordered.has(start) ? [] : [start];
    for (let current = path.at(-1); current !== undefined; current = path.at(-1)) {
      const useIndex = visitedUseCounts.get(current) ?? 0;
      const use = uses.get(current)?.[useIndex];
      visitedUseCounts.set(current, useIndex + 1);
      if (use === undefined) {
        ordered.add(current);
        path.pop();
        continue;
      }
      const target = use.target as ModuleDeclaration;
      if (!visitedUseCounts.has(target)) path.push(target);
      else if (!ordered.has(target) && !cyclic.has(target)) {
        cyclic.add(target);
        report(use, messages.dependencyCycle(path.slice(path.indexOf(target))));
      }
    }
  }
  return ordered;
}
