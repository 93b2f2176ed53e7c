/**
 * Shows the errors of the page's modules in Vite's overlay. A new page starts with none, and each
 * module with errors reports its id when evaluated, so files no longer imported are not shown.
 */

import type { WebSocketServer } from "vite";
import { dedupeDiagnostics, type ResolvedDiagnostic } from "../../project/resolved-diagnostics.ts";
import { toBuildError } from "../messages.ts";

const MODULE_ERROR_EVENT = "shaderkiln:module-error";
const MODULE_PRUNED_EVENT = "shaderkiln:module-pruned";

export class ErrorOverlay {
  readonly #sockets: WebSocketServer;
  readonly #isImported: (id: string) => boolean;
  /** Keyed by module id. Modules without errors have no entry. */
  readonly #errors = new Map<string, readonly ResolvedDiagnostic[]>();
  readonly #activeIds = new Set<string>();
  #isShown = false;
  #pendingSend: NodeJS.Immediate | undefined;

  /** Only the errors of modules that pass `isImported` are shown. */
  constructor(sockets: WebSocketServer, isImported: (id: string) => boolean) {
    this.#sockets = sockets;
    this.#isImported = isImported;
    sockets.on(MODULE_PRUNED_EVENT, () => this.refresh());
    sockets.on("connection", () => this.#activeIds.clear());
    sockets.on(MODULE_ERROR_EVENT, (id: string) => {
      if (this.#errors.has(id)) this.#activeIds.add(id);
      this.refresh();
    });
  }

  set(id: string, errors: readonly ResolvedDiagnostic[]): void {
    if (errors.length > 0) {
      this.#errors.set(id, errors);
      this.#activeIds.add(id);
    } else {
      this.#errors.delete(id);
      this.#activeIds.delete(id);
    }
    this.refresh();
  }

  /** Returns the code to prepend to the module `id`. */
  emitPreamble(id: string): string {
    // Vite notifies the client, but not plugins, when a module is pruned.
    const pruneHandler = `import.meta.hot.prune(() => import.meta.hot.send("${MODULE_PRUNED_EVENT}"));\n`;
    if (!this.#errors.has(id)) return pruneHandler;
    return `${pruneHandler}import.meta.hot.send("${MODULE_ERROR_EVENT}", ${JSON.stringify(id)});\n`;
  }

  /** Schedules sending the current errors, after any pending HMR update. */
  refresh(): void {
    if (this.#isShown || this.#activeIds.size > 0)
      this.#pendingSend ??= setImmediate(() => this.#sendErrors());
  }

  #sendErrors(): void {
    this.#pendingSend = undefined;
    // Vite would buffer the error for the next client, which may not import that module.
    if (this.#sockets.clients.size === 0) return;
    const ids = [...this.#activeIds].filter(this.#isImported);
    const errors = dedupeDiagnostics(ids.flatMap((id) => this.#errors.get(id) ?? []));
    const error = toBuildError(errors);
    // An empty update clears the overlay. It also precedes an error, because Vite reloads a page
    // that shows an overlay when it receives its first update.
    this.#sockets.send({ type: "update", updates: [] });
    this.#isShown = error !== undefined;
    if (!error) return;
    const { message, stack = "", frame, id } = error;
    // The overlay passes `loc` to an editor, whose columns are 1-based.
    const loc = { ...error.loc, column: error.loc.column + 1 };
    this.#sockets.send({
      type: "error",
      err: { plugin: "shaderkiln", message, stack, frame, id, loc },
    });
  }
}
