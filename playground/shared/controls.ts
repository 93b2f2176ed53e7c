import { getElement } from "./element.ts";

/** Calls `onInput` with the element `#id` immediately, and again on each `input` event. */
export function bindInput(id: string, onInput: (input: HTMLInputElement) => void): void {
  const input = getElement(`#${id}`, HTMLInputElement);
  input.addEventListener("input", () => onInput(input));
  onInput(input);
}

/** Returns a color input's value as the type that `set()` accepts. */
export function getColorValue(picker: HTMLInputElement): `#${string}` {
  return picker.value as `#${string}`;
}
