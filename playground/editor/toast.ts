import { getElement } from "../shared/element.ts";

const TOAST_DURATION_MS = 5000;

let timer: number | undefined;

/** Shows `text` for `TOAST_DURATION_MS` in a live region, which screen readers announce. */
export function showToast(text: string): void {
  const container = getElement("#toast", HTMLElement);
  container.textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => container.replaceChildren(), TOAST_DURATION_MS);
}
