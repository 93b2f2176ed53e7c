/** Paces frames to the display's refresh rate, or to the GPU if that is slower. */

/** More frames in flight would only add input latency. */
const MAX_FRAMES_IN_FLIGHT = 2;
/** Upper bound of the time step, so that the game does not jump ahead after a hidden tab. */
const MAX_DELTA_SECONDS = 0.25;
/** Length of the window over which the frame rate is averaged. */
const SAMPLE_SECONDS = 1;

export class FrameLoop {
  /** Frames per second. */
  frameRate = 0;

  readonly #queue: GPUQueue;
  readonly #onFrameRate: (frameRate: number) => void;
  #framesInFlight = 0;
  #sample = { frames: 0, seconds: 0 };
  #wasHidden = false;
  #isLost = false;

  constructor(device: GPUDevice, onFrameRate: (frameRate: number) => void) {
    this.#queue = device.queue;
    this.#onFrameRate = onFrameRate;
    document.addEventListener("visibilitychange", () => {
      this.#wasHidden = true;
    });
    device.lost.then(() => {
      this.#isLost = true;
    });
  }

  /** Yields the delta time in seconds for each frame, until the device is lost. */
  async *[Symbol.asyncIterator](): AsyncGenerator<number> {
    const onFrameDone = (): number => this.#framesInFlight--;
    let previousTime = await waitForAnimationFrame();
    for (
      let now = await waitForAnimationFrame();
      !this.#isLost;
      now = await waitForAnimationFrame()
    ) {
      if (this.#framesInFlight >= MAX_FRAMES_IN_FLIGHT) continue;
      const seconds = (now - previousTime) / 1000;
      previousTime = now;
      // Time spent in a hidden tab does not measure GPU performance.
      if (!this.#wasHidden) this.#recordFrameTime(seconds);
      this.#wasHidden = false;
      yield Math.min(seconds, MAX_DELTA_SECONDS);
      this.#framesInFlight++;
      this.#queue.onSubmittedWorkDone().then(onFrameDone, onFrameDone);
    }
  }

  #recordFrameTime(seconds: number): void {
    this.#sample.frames++;
    this.#sample.seconds += seconds;
    if (this.#sample.seconds < SAMPLE_SECONDS) return;
    this.frameRate = this.#sample.frames / this.#sample.seconds;
    this.#sample = { frames: 0, seconds: 0 };
    this.#onFrameRate(this.frameRate);
  }
}

function waitForAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
