import type { SceneManifest } from "shaderkiln/runtime";
import type { SceneNode, ViewSettings } from "shaderkiln/scene";
import type { Circle, VectorXZ } from "./vector-xz.ts";

/** The default export of a module in `levels/`. */
export interface Level {
  /** The level's `*.scene.json`: materials to prewarm, nearest first, and screen effects. */
  readonly scene: SceneManifest;
  readonly viewSettings: Pick<ViewSettings, "sun" | "ambient" | "background" | "wind">;
  readonly scenery: SceneNode;
  readonly start: VectorXZ;
  readonly crystals: readonly VectorXZ[];
  readonly portal: VectorXZ;
  /** Maximum distance of the player from the origin, in meters. */
  readonly radius: number;
  readonly obstacles: readonly Circle[];
  getHeight(position: VectorXZ): number;
  /** Animates the level's entities. Returns the hazards, which reset the player to `start`. */
  update?(time: number): readonly Circle[];
}

export interface LevelEntry {
  readonly title: string;
  load(): Promise<{ default: Level }>;
}

/** In play order. Each level is a separate chunk, which includes the shaders only it uses. */
export const LEVELS: readonly LevelEntry[] = [
  { title: "Windward Isle", load: () => import("./levels/island.ts") },
  { title: "The Kiln", load: () => import("./levels/kiln.ts") },
];
