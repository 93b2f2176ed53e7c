/** The examples dialog. Thumbnails render sequentially, and only while the dialog is open. */

import type { Family } from "shaderkiln/compiler";
import type { Runtime } from "shaderkiln/runtime";
import { createElement, renderInlineCode } from "../../shared/create-element.ts";
import { getElement } from "../../shared/element.ts";
import { compileDocument } from "../document/compile.ts";
import type { ShaderDocument } from "../document/document.ts";
import { createExample, EXAMPLE_NAMES } from "../document/examples.ts";
import { PreviewScene } from "../preview/preview-scene.ts";

const THUMBNAIL_SIZE = { width: 256, height: 176 };
/** Shader time of a thumbnail, in seconds. Many examples show no animation effect at time 0. */
const THUMBNAIL_TIME = 1.3;

interface ExampleCard {
  readonly shaderDocument: ShaderDocument;
  readonly family: Family;
  readonly canvas: HTMLCanvasElement;
}

export class ExamplePicker {
  readonly #dialog = getElement("#examples", HTMLDialogElement);
  readonly #onSelect: (shaderDocument: ShaderDocument) => void;
  /** Undefined when there is no device. No thumbnails render then. */
  #runtime: Runtime | undefined;
  /** Cards whose thumbnails have not been rendered yet. */
  #pendingCards: ExampleCard[] | undefined;
  #isRendering = false;

  constructor(onSelect: (shaderDocument: ShaderDocument) => void) {
    this.#onSelect = onSelect;
    getElement("#open-examples", HTMLButtonElement).addEventListener("click", () => {
      this.#pendingCards ??= EXAMPLE_NAMES.flatMap((name) => this.#addCard(name) ?? []);
      this.#dialog.showModal();
      this.#startThumbnailRendering();
    });
  }

  /** The dialog may already be open, because the device is acquired asynchronously. */
  setRuntime(runtime: Runtime): void {
    this.#runtime = runtime;
    runtime.device.lost.then(() => {
      this.#runtime = undefined;
    });
    if (this.#dialog.open) this.#startThumbnailRendering();
  }

  #startThumbnailRendering(): void {
    if (!this.#runtime || !this.#pendingCards?.length || this.#isRendering) return;
    // Errors after device loss are ignored, because the preview reports the loss.
    this.#renderThumbnails(this.#runtime, this.#pendingCards).catch(
      (error) => this.#runtime && reportError(error),
    );
  }

  #addCard(name: string): ExampleCard | undefined {
    const shaderDocument = createExample(name);
    const { family } = compileDocument(shaderDocument);
    if (!family) return undefined;
    const canvas = createElement("canvas", THUMBNAIL_SIZE);
    const onclick = (): void => this.#onSelect(createExample(name));
    const description = createElement("small", {}, ...renderInlineCode(family.doc ?? ""));
    const button = createElement(
      "button",
      { onclick },
      canvas,
      createElement("b", {}, name),
      description,
    );
    getElement("#example-list", HTMLElement).append(button);
    return { shaderDocument, family, canvas };
  }

  async #renderThumbnails(runtime: Runtime, cards: ExampleCard[]): Promise<void> {
    this.#isRendering = true;
    const renderCanvas = createElement("canvas", THUMBNAIL_SIZE);
    const scene = new PreviewScene(runtime, renderCanvas, "thumbnail");
    try {
      for (let card = cards.shift(); card; card = this.#dialog.open ? cards.shift() : undefined) {
        await scene.load(card.family, card.shaderDocument);
        scene.view.render(THUMBNAIL_TIME);
        card.canvas.getContext("2d")?.drawImage(renderCanvas, 0, 0);
      }
    } finally {
      scene.view.dispose();
      this.#isRendering = false;
    }
  }
}
