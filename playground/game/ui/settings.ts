/** Material controls. Each `set()` call is typed by the shader's header and compiles nothing. */

import { bindInput, getColorValue } from "../../shared/controls.ts";
import { getElement } from "../../shared/element.ts";
import banner from "../materials/banner.material.json";
import coat from "../materials/coat.material.json";
import grass from "../materials/grass.material.json";
import lake from "../materials/lake.material.json";
import lava from "../materials/lava.material.json";
import sea from "../materials/sea.material.json";
import type { DynamicResolution } from "../resolution.ts";

export function bindSettings(resolution: DynamicResolution): void {
  // In a narrow viewport, the expanded panel would cover the game.
  getElement("#settings", HTMLDetailsElement).open = matchMedia("(width >= 560px)").matches;
  bindInput("coat", (picker) => coat.set({ tint: getColorValue(picker) }));
  bindInput("sea", (picker) => sea.set({ deep: getColorValue(picker) }));
  bindInput("heat", ({ valueAsNumber: heat }) => {
    lava.set({ heat });
    lake.set({ heat });
  });
  bindInput("wind", ({ valueAsNumber: strength }) => {
    grass.set({ sway: strength });
    banner.set({ wave: strength });
  });
  bindInput("full-resolution", ({ checked }) => {
    resolution.isFullResolution = checked;
  });
}
