/** The compiler's completion, hover and go-to-definition, as CodeMirror extensions. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  type Completion as Option,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import { type Completion, complete, findDefinition, type Hover, hover } from "shaderkiln/compiler";
import { createElement, renderInlineCode } from "../../shared/create-element.ts";

/** Maps completion kinds to CodeMirror icon names, where they differ. */
const ICONS = new Map([
  ["field", "property"],
  ["value", "enum"],
]);

/** Triggers completion in an identifier, after `.` or `"`, and at a header key or value. */
const COMPLETION_TRIGGER = /[\p{XID_Continue}."]$|^\/\/!(?:.*:)? $/u;

export const languageServices: Extension = [
  autocompletion({ override: [getCompletions] }),
  hoverTooltip(createHoverTooltip, { hideOnChange: true }),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    { key: "F1", run: showHoverAtCursor },
    {
      key: "F12",
      run: (view) => goToDefinition(view, view.state.selection.main.head),
      preventDefault: true,
    },
  ]),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      return offset !== null && goToDefinition(view, offset);
    },
  }),
];

function getCompletions(context: CompletionContext): CompletionResult | null {
  if (!context.explicit && !context.matchBefore(COMPLETION_TRIGGER)) return null;
  const { start, end, items } = complete(context.state.doc.toString(), context.pos);
  // Only a quoted item replaces text after the cursor, because the closing quote is auto-inserted.
  const to = items[0]?.label.startsWith('"') ? end : context.pos;
  const prefix = context.state.sliceDoc(start, context.pos);
  const isQuoted = to > context.pos;
  const matchingItems = isQuoted ? items.filter(({ label }) => label.startsWith(prefix)) : items;
  return { from: start, to, filter: !isQuoted, options: matchingItems.map(toOption) };
}

function toOption(item: Completion, index: number): Option {
  const { label, kind, detail, insert, doc } = item;
  return {
    label,
    detail,
    apply: insert,
    type: ICONS.get(kind) ?? kind,
    sortText: String(index).padStart(5, "0"),
    info: doc === undefined ? undefined : () => renderDocumentation({ doc }),
  };
}

function createHoverTooltip(view: EditorView, offset: number): Tooltip | null {
  const hoverInfo = hover(view.state.doc.toString(), offset);
  if (!hoverInfo) return null;
  return {
    pos: hoverInfo.start,
    end: hoverInfo.end,
    above: true,
    create: () => ({ dom: renderDocumentation(hoverInfo) }),
  };
}

function renderDocumentation({ signature, doc }: Pick<Hover, "signature" | "doc">): HTMLElement {
  const signatureBlock = signature ? [createElement("pre", {}, signature)] : [];
  const paragraphs =
    doc?.split("\n\n").map((text) => createElement("p", {}, ...renderInlineCode(text))) ?? [];
  return createElement("div", { className: "card" }, ...signatureBlock, ...paragraphs);
}

function showHoverAtCursor(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

function goToDefinition(view: EditorView, offset: number): boolean {
  const definition = findDefinition(view.state.doc.toString(), offset);
  if (!definition) return false;
  view.dispatch({
    selection: { anchor: definition.start, head: definition.end },
    scrollIntoView: true,
  });
  return true;
}
