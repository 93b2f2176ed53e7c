/** DOM construction. Strings become text nodes, never HTML, because share links are untrusted. */

type Child = Node | string;

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Converts the backtick spans of compiler messages and docs to `<code>` elements. */
export function renderInlineCode(text: string): Child[] {
  return text.split("`").map((part, index) => (index % 2 ? createElement("code", {}, part) : part));
}
