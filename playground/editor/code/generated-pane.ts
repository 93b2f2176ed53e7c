/** Shows the generated WGSL, which is assembled only while its tab is selected. */

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { assemble, type Family } from "shaderkiln/compiler";
import { getElement } from "../../shared/element.ts";
import { createPaneExtensions } from "./code-pane.ts";

export class GeneratedPane {
  readonly #view = new EditorView({ parent: getElement("#generated", HTMLElement) });
  readonly #tab = getElement("#show-generated", HTMLInputElement);
  readonly #variant = getElement("#variant", HTMLSelectElement);
  #family: Family | undefined;

  constructor() {
    this.#tab.addEventListener("change", () => this.#refresh());
    this.#variant.addEventListener("change", () => this.#refresh());
  }

  show(family: Family | undefined): void {
    const selectedVariant = this.#variant.value;
    const options = family?.variants.map(
      (name) => new Option(name, name, false, name === selectedVariant),
    );
    this.#variant.replaceChildren(...(options ?? []));
    this.#family = family;
    this.#refresh();
  }

  #refresh(): void {
    if (!this.#tab.checked) return;
    const doc = this.#family
      ? formatWgsl(assemble(this.#family, this.#variant.value))
      : "// The shader has errors, so nothing is generated.";
    const extensions = [createPaneExtensions("Generated WGSL"), EditorState.readOnly.of(true)];
    this.#view.setState(EditorState.create({ doc, extensions }));
  }
}

/** Formats minified WGSL with one statement per line. Only whitespace is added. */
function formatWgsl(minified: string): string {
  let depth = 0;
  const lines = minified.match(/(?:\bfor\([^{]*|[^;{}\n])+[;{]?|[;{}]/g) ?? [];
  const indented = lines.map((line) => {
    if (line === "}") depth--;
    const indent = "  ".repeat(depth);
    if (line.endsWith("{")) depth++;
    return indent + line;
  });
  return indented.join("\n");
}
