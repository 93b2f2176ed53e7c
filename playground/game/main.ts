import { requestDevice } from "../shared/device.ts";
import { getElement } from "../shared/element.ts";
import { Game } from "./game.ts";
import { LEVELS } from "./level.ts";

/** Plays `LEVELS` in a loop until the device is lost. */
async function playLevels(game: Game): Promise<void> {
  for (;;) {
    for (const level of LEVELS) {
      if ((await game.playLevel(level)) === "stopped") return;
    }
  }
}

const device = await requestDevice();
// Not awaited: level chunks import this module, so a top-level `await` would deadlock.
if (device) playLevels(new Game(device, getElement("canvas", HTMLCanvasElement)));
