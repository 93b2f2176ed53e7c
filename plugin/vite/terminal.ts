import type { Logger } from "vite";
import {
  dedupeDiagnostics,
  filterErrors,
  filterWarnings,
  formatResolvedDiagnostic,
  type ResolvedDiagnostic,
} from "../../project/resolved-diagnostics.ts";

/** Prints each new diagnostic once, regardless of how many modules report it. */
export class TerminalReporter {
  readonly #logger: Logger;
  /** Keyed by module id. Modules without diagnostics have no entry. */
  readonly #diagnosticsById = new Map<string, readonly ResolvedDiagnostic[]>();
  #printed = new Set<string>();
  #pendingPrint: NodeJS.Immediate | undefined;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  set(id: string, diagnostics: readonly ResolvedDiagnostic[]): void {
    if (diagnostics.length > 0) this.#diagnosticsById.set(id, diagnostics);
    else if (!this.#diagnosticsById.delete(id)) return;
    // Deferred, because Vite clears the screen when it logs an HMR update.
    this.#pendingPrint ??= setImmediate(() => this.#printDiagnostics());
  }

  #printDiagnostics(): void {
    this.#pendingPrint = undefined;
    const current = dedupeDiagnostics([...this.#diagnosticsById.values()].flat());
    const unprinted = current.filter(
      (diagnostic) => !this.#printed.has(formatResolvedDiagnostic(diagnostic)),
    );
    this.#printed = new Set(current.map(formatResolvedDiagnostic));
    for (const report of filterWarnings(unprinted).map(formatResolvedDiagnostic))
      this.#logger.warn(report, { timestamp: true });
    for (const report of filterErrors(unprinted).map(formatResolvedDiagnostic))
      this.#logger.error(report, { timestamp: true });
  }
}
