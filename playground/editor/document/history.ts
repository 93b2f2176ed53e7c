/** Saves the document in the URL fragment, so that it survives reloads and history navigation. */

import type { ShaderDocument } from "./document.ts";
import { encodeFragment } from "./share-link.ts";

/** Debounce delay. Browsers rate-limit `history.replaceState()`. */
const SAVE_DEBOUNCE_MS = 400;

let timer: number | undefined;

export function scheduleSave(shaderDocument: ShaderDocument): void {
  cancelSave();
  timer = window.setTimeout(() => saveToUrl(shaderDocument), SAVE_DEBOUNCE_MS);
}

export function cancelSave(): void {
  clearTimeout(timer);
}

export async function saveToUrl(shaderDocument: ShaderDocument): Promise<void> {
  cancelSave();
  history.replaceState(null, "", await encodeFragment(shaderDocument));
}

/** Saves `shaderDocument` in the current history entry, then pushes one for `nextDocument`. */
export async function pushHistoryEntry(
  shaderDocument: ShaderDocument,
  nextDocument: ShaderDocument,
): Promise<void> {
  await saveToUrl(shaderDocument);
  history.pushState(null, "", await encodeFragment(nextDocument));
}
