/** The source editor, with inline diagnostics and the diagnostics list. */

import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { type Diagnostic, rangeOf } from "shaderkiln/compiler";
import { createElement, renderInlineCode } from "../../shared/create-element.ts";
import { getElement, setText } from "../../shared/element.ts";
import { wgsl } from "./language.ts";
import { languageServices } from "./services.ts";

/** Extensions common to both code panes. Tab stays unbound so that it moves the focus. */
export function createPaneExtensions(label: string): Extension {
  return [
    basicSetup,
    wgsl,
    EditorView.lineWrapping,
    EditorView.darkTheme.of(true),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

export class CodePane {
  readonly #view = new EditorView({ parent: getElement("#code", HTMLElement) });
  readonly #extensions: Extension;

  constructor(onEdit: (code: string) => void) {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(state.doc.toString());
    });
    this.#extensions = [
      languageServices,
      createPaneExtensions("Shader code"),
      lintGutter(),
      listener,
    ];
  }

  /** Loads `code` and clears the undo history. Returns it with line endings normalized to `\n`. */
  open(code: string): string {
    this.#view.setState(EditorState.create({ doc: code, extensions: this.#extensions }));
    return this.#view.state.doc.toString();
  }

  /** `diagnostics` must refer to the editor's current text. */
  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.#view;
    const code = state.doc.toString();
    const marks = diagnostics.map((diagnostic) => {
      const { start: from, end: to } = rangeOf(diagnostic, code);
      const { severity, message } = diagnostic;
      return { from, to, severity, message, renderMessage: () => renderDiagnostic(diagnostic) };
    });
    this.#view.dispatch(setDiagnostics(state, marks));
    getElement("#diagnostics ul", HTMLElement).replaceChildren(
      ...diagnostics.map((diagnostic) => this.#createListItem(diagnostic)),
    );
    showDiagnosticSummary(diagnostics);
  }

  #createListItem(diagnostic: Diagnostic): HTMLElement {
    const view = this.#view;
    const onclick = (): void => {
      getElement("#tabs input", HTMLInputElement).click();
      const { start, end } = rangeOf(diagnostic, view.state.doc.toString());
      view.dispatch({ selection: { anchor: start, head: end }, scrollIntoView: true });
      view.focus();
    };
    const { severity, line, col } = diagnostic;
    const locationLabel = createElement("span", { className: severity }, `${line}:${col}`);
    return createElement(
      "li",
      {},
      createElement("button", { onclick }, locationLabel, renderDiagnostic(diagnostic)),
    );
  }
}

function renderDiagnostic({ message, hint }: Diagnostic): HTMLElement {
  return createElement(
    "span",
    {},
    ...renderInlineCode(message),
    createElement("small", {}, ...renderInlineCode(hint)),
  );
}

function showDiagnosticSummary(diagnostics: readonly Diagnostic[]): void {
  const counts = (["error", "warning"] as const).flatMap((severity) => {
    const { length } = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    return length > 0 ? { severity, text: `${length} ${severity}${length > 1 ? "s" : ""}` } : [];
  });
  const summary = getElement("#diagnostic-summary", HTMLElement);
  const text = counts.map((count) => count.text).join(", ") || "No problems";
  summary.className = counts[0]?.severity ?? "";
  setText(summary, text);
}
