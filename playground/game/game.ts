/** Runs levels. All pipelines compile during a level's loading screen, and none during play. */

import { createRuntime, type Runtime } from "shaderkiln/runtime";
import { bloom, screenEffects, type View } from "shaderkiln/scene";
import { isSoftwareDevice } from "../shared/device.ts";
import { runWithLoadingScreen } from "../shared/overlay.ts";
import { FrameLoop } from "./frame-loop.ts";
import type { LevelEntry } from "./level.ts";
import { LevelState } from "./level-state.ts";
import { DynamicResolution } from "./resolution.ts";
import { createCounters } from "./ui/counters.ts";
import { createMovementInput } from "./ui/input.ts";
import { showQuest } from "./ui/quest.ts";
import { bindSettings } from "./ui/settings.ts";
import type { VectorXZ } from "./vector-xz.ts";
import { createView } from "./view.ts";

const BLOOM_STRENGTH = 0.7;

export class Game {
  readonly #canvas: HTMLCanvasElement;
  readonly #runtime: Runtime;
  readonly #bloom = bloom({ radius: 0.4 });
  readonly #effects = screenEffects();
  readonly #view: View;
  readonly #resolution: DynamicResolution;
  readonly #frameLoop: FrameLoop;
  readonly #readMovementInput: () => VectorXZ;
  readonly #updateCounters: () => void;

  constructor(device: GPUDevice, canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#runtime = createRuntime(device);
    this.#view = createView(this.#runtime, canvas, [this.#bloom, this.#effects]);
    this.#resolution = new DynamicResolution(canvas, isSoftwareDevice(device));
    this.#frameLoop = new FrameLoop(device, (frameRate) =>
      this.#resolution.adaptToFrameRate(frameRate),
    );
    this.#readMovementInput = createMovementInput(canvas);
    this.#updateCounters = createCounters({
      pipelines: () => this.#runtime.stats.pipelines,
      draws: () => this.#view.stats.draws + this.#view.stats.shadowDraws,
      createdAfterLoad: () => this.#runtime.stats.createdAfterLoad,
      fallbackDraws: () => this.#runtime.stats.fallbackDraws,
      "frames per second": () => this.#frameLoop.frameRate,
      "render scale, %": () => this.#resolution.scale * 100,
    });
    bindSettings(this.#resolution);
  }

  /** Loads and runs a level. Resolves to `"won"`, or to `"stopped"` if the device is lost. */
  async playLevel(entry: LevelEntry): Promise<"won" | "stopped"> {
    const levelState = await this.#loadLevel(entry);
    for await (const deltaSeconds of this.#frameLoop) {
      levelState.advanceTime(deltaSeconds, this.#readMovementInput());
      if (levelState.isWon) break;
      this.#renderFrame(entry, levelState);
    }
    levelState.root.remove();
    return levelState.isWon ? "won" : "stopped";
  }

  #loadLevel(entry: LevelEntry): Promise<LevelState> {
    return runWithLoadingScreen(entry.title, async (onProgress) => {
      const { default: level } = await entry.load();
      this.#effects.show(level.scene);
      await this.#runtime.prewarm({ scenes: [level.scene], onProgress });
      const levelState = new LevelState(level);
      Object.assign(this.#view, level.viewSettings);
      this.#view.root.add(levelState.root);
      // Renders the first frame before the loading screen is removed.
      this.#renderFrame(entry, levelState);
      await this.#runtime.device.queue.onSubmittedWorkDone();
      return levelState;
    });
  }

  #renderFrame({ title }: LevelEntry, levelState: LevelState): void {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const { scale, isFullResolution } = this.#resolution;
    // On a software adapter, bloom is enabled only if the user selects full resolution.
    this.#bloom.strength =
      isFullResolution || !isSoftwareDevice(this.#runtime.device) ? BLOOM_STRENGTH : 0;
    levelState.followCamera.applyToCamera(this.#view.camera, width / height);
    // Unlike `view.renderScale`, a smaller canvas also reduces the cost of post-processing.
    this.#view.resize(width * scale, height * scale);
    this.#view.render(levelState.time);
    showQuest(title, levelState);
    this.#updateCounters();
  }
}
