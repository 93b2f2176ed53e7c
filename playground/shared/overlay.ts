/** Overlays for `<main>`: a loading screen or an error message, as `body[data-state]` indicates. */

import type { PrewarmOptions } from "shaderkiln/runtime";
import { createElement } from "./create-element.ts";

type OnProgress = NonNullable<PrewarmOptions["onProgress"]>;

/**
 * Shows a progress bar while `load` runs, then sets the state to `playing`. Pass `onProgress` to
 * `runtime.prewarm()`. If `load` rejects, shows an error message and rethrows.
 */
export async function runWithLoadingScreen<Result>(
  title: string,
  load: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const bar = createElement("progress", { ariaLabel: "Loading" });
  const caption = createElement("p", {}, "Loading");
  const overlay = showOverlay("loading", title, bar, caption);
  try {
    const result = await load(({ done, total, fraction }) => {
      bar.value = fraction;
      caption.textContent = `Compiling shaders: ${done} of ${total}`;
    });
    // If an error such as device loss replaced this overlay during `load`, its state is kept.
    if (overlay.isConnected) document.body.dataset.state = "playing";
    overlay.remove();
    return result;
  } catch (error) {
    if (overlay.isConnected) showFatalError("failed", `${title} did not load`, String(error));
    throw error;
  }
}

/** Shows a fatal error message with a reload button. */
export function showFatalError(state: string, title: string, text: string): void {
  const reloadButton = createElement("button", { onclick: () => location.reload() }, "Reload");
  showOverlay(state, title, createElement("p", {}, text), reloadButton).role = "alert";
}

function showOverlay(state: string, title: string, ...content: HTMLElement[]): HTMLElement {
  const overlay = createElement(
    "div",
    { className: "overlay" },
    createElement("h1", {}, title),
    ...content,
  );
  document.querySelector(".overlay")?.remove();
  document.querySelector("main")?.append(overlay);
  document.body.dataset.state = state;
  return overlay;
}
