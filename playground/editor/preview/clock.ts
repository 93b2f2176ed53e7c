/** The preview's playback clock: a play button and a scrubber, whose value is the current time. */

import { getElement } from "../../shared/element.ts";

export class Clock {
  readonly #button = getElement("#play", HTMLButtonElement);
  readonly #scrubber = getElement("#time", HTMLInputElement);
  readonly #readout = getElement("#clock", HTMLElement);
  /** `performance.now()` at the last update, or undefined while paused. */
  #lastUpdateTime: number | undefined;

  constructor(onChange: () => void) {
    this.#button.addEventListener("click", () => {
      this.#setPlaying(!this.isPlaying);
      onChange();
    });
    this.#scrubber.addEventListener("input", () => {
      this.#setPlaying(false);
      onChange();
    });
    this.#setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  get isPlaying(): boolean {
    return this.#lastUpdateTime !== undefined;
  }

  /** Advances the clock and returns the time in seconds. It wraps at the scrubber's `max`. */
  advanceTime(): number {
    const scrubber = this.#scrubber;
    if (this.#lastUpdateTime !== undefined) {
      const now = performance.now();
      const seconds = scrubber.valueAsNumber + (now - this.#lastUpdateTime) / 1000;
      scrubber.valueAsNumber = seconds % Number(scrubber.max);
      this.#lastUpdateTime = now;
    }
    this.#readout.textContent = `${scrubber.valueAsNumber.toFixed(1)} s`;
    return scrubber.valueAsNumber;
  }

  #setPlaying(isPlaying: boolean): void {
    this.#lastUpdateTime = isPlaying ? performance.now() : undefined;
    this.#button.textContent = isPlaying ? "Pause" : "Play";
  }
}
