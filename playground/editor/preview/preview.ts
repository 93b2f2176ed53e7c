/** The live preview. It renders after a change or during playback, with one frame in flight. */

import type { Family } from "shaderkiln/compiler";
import { createRuntime, type Runtime } from "shaderkiln/runtime";
import { tryRequestDevice } from "../../shared/device.ts";
import { getElement, setText } from "../../shared/element.ts";
import { getPixelRatio } from "../../shared/pixel-ratio.ts";
import type { ShaderDocument } from "../document/document.ts";
import { showToast } from "../toast.ts";
import { Clock } from "./clock.ts";
import { PreviewScene } from "./preview-scene.ts";

const STATUS_MESSAGES = {
  unsupported:
    "The preview is unavailable because WebGPU is unsupported or disabled in this browser. " +
    "Your code is still checked as you type.",
  lost: "The GPU device was lost. Reload the page: your shader is saved in the URL.",
  compileError: "The preview appears once the shader compiles without errors.",
  unsupportedKind: "Only surface shaders are previewed. Other kinds are still checked as you type.",
};

/** If there is no GPU device, shows a status message and returns undefined. */
export async function createPreview(): Promise<Preview | undefined> {
  const device = await tryRequestDevice();
  if (device) return new Preview(device);
  disablePreview("unsupported");
  return undefined;
}

export class Preview {
  readonly runtime: Runtime;
  readonly #canvas = getElement("#viewport canvas", HTMLCanvasElement);
  readonly #clock = new Clock(() => this.#requestRender());
  readonly #scene: PreviewScene;
  /** The arguments of the next load. A newer request replaces them. */
  #pendingRequest: [Family, ShaderDocument] | undefined;
  #hasMesh = false;
  #isLoading = false;
  #isRendering = false;
  #isDirty = false;
  #isLost = false;

  constructor(device: GPUDevice) {
    this.runtime = createRuntime(device, { onReport: ({ message }) => showToast(message) });
    this.#scene = new PreviewScene(this.runtime, this.#canvas, "preview");
    this.#scene.orbitControls.addListeners(this.#canvas, () => this.#requestRender());
    new ResizeObserver(() => this.#requestRender()).observe(this.#canvas);
    device.lost.then(() => {
      this.#isLost = true;
      disablePreview("lost");
    });
  }

  /** `family` is the last version of `shaderDocument` that compiled, if any. */
  show(family: Family | undefined, shaderDocument: ShaderDocument): void {
    if (this.#isLost) return;
    this.#pendingRequest = family?.kind === "surface" ? [family, shaderDocument] : undefined;
    if (this.#pendingRequest) {
      this.#loadPendingRequests().catch((error) => this.#isLost || reportError(error));
    } else {
      this.#hasMesh = false;
      showStatus(family ? STATUS_MESSAGES.unsupportedKind : STATUS_MESSAGES.compileError);
    }
  }

  async #loadPendingRequests(): Promise<void> {
    if (this.#isLoading) return;
    this.#isLoading = true;
    try {
      for (let request = this.#pendingRequest; request; request = this.#pendingRequest) {
        await this.#scene.load(...request);
        if (!this.#pendingRequest) return;
        if (this.#pendingRequest === request) this.#pendingRequest = undefined;
        this.#hasMesh = true;
        this.#requestRender();
      }
    } finally {
      this.#isLoading = false;
    }
  }

  #requestRender(): void {
    this.#isDirty = true;
    if (!this.#isRendering) void this.#runRenderLoop();
  }

  async #runRenderLoop(): Promise<void> {
    const { view } = this.#scene;
    this.#isRendering = true;
    while (this.#isDirty || this.#clock.isPlaying) {
      await new Promise(requestAnimationFrame);
      if (!this.#hasMesh || this.#isLost) break;
      this.#isDirty = false;
      const ratio = getPixelRatio();
      view.resize(this.#canvas.clientWidth * ratio, this.#canvas.clientHeight * ratio);
      view.render(this.#clock.advanceTime());
      showStatus("");
      document.body.dataset.state = "playing";
      await this.runtime.device.queue.onSubmittedWorkDone().catch(() => {});
    }
    this.#isRendering = false;
  }
}

/** Shows `text` in an overlay on the canvas. An empty string hides the overlay. */
function showStatus(text: string): void {
  setText(getElement("#preview-status", HTMLElement), text);
}

function disablePreview(state: "unsupported" | "lost"): void {
  showStatus(STATUS_MESSAGES[state]);
  document.body.dataset.state = state;
  for (const selector of ["#viewport canvas", "#shapes", "#playback"]) {
    getElement(selector, HTMLElement).inert = true;
  }
}
