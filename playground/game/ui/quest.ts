/** The HUD panel with the level title, the current objective and a compass that points to it. */

import { getElement, setText } from "../../shared/element.ts";
import type { LevelState } from "../level-state.ts";

const levelTitle = getElement("#level-title", HTMLElement);
const goal = getElement("#goal", HTMLOutputElement);
const compass = getElement("#compass", SVGElement);

export function showQuest(title: string, { remainingCrystalCount, goalOffset }: LevelState): void {
  const crystals =
    remainingCrystalCount === 1 ? "the last crystal" : `${remainingCrystalCount} crystals`;
  setText(levelTitle, title);
  setText(goal, remainingCrystalCount ? `Collect ${crystals}` : "Step through the portal");
  compass.style.rotate = `${Math.atan2(goalOffset.x, -goalOffset.z).toFixed(2)}rad`;
}
