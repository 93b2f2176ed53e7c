/** Returns the first match of `selector`. Throws if there is none or it is not a `type`. */
export function getElement<ElementType extends Element>(
  selector: string,
  type: new () => ElementType,
): ElementType {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${type.name} that matches "${selector}".`);
}

/** Skips the write if `text` is unchanged, avoiding a reflow and a screen reader announcement. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
