/** The sources of every release build, and its pack works with the current renderer's features. */

import { globSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { collectDiagnostics } from "../../project/build.ts";
import { localLights, screenEffects, shadows, skinning } from "../../renderer/index.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createSunOptions, createTestView } from "../renderer/test-view.ts";
import { describePacks, openSources, RELEASED_ROOT } from "./packs.ts";

const SOURCE_COUNTS = { "0.1.0": 4, "0.2.0": 35, "0.2.0/hd": 3 };

test.each(globSync("**/sources", { cwd: RELEASED_ROOT }).map((path) => dirname(path)))(
  "the sources of %s build without diagnostics",
  async (release) => {
    const project = await openSources(release);
    const builds = project.findSources().map((path) => project.check(path));
    expect([builds.length, collectDiagnostics(builds)]).toEqual([SOURCE_COUNTS[release], []]);
  },
);

describePacks("0.1.0", (load) => {
  test("a scene draws with its screen effect", async () => {
    const pack = await load("prewarm/level.json");
    const { display } = await createTestView([createQuad(pack.material("tile.material.json"))], {
      ...createSunOptions([0, 0, 1]),
      use: [
        shadows({ size: 64 }),
        localLights(),
        skinning(),
        screenEffects(pack.scene.screenEffects),
      ],
    });
    // Half of white under the sun, and a quarter of red, swapped and halved: 0.25, 0.25 and 0.375.
    expect((await display())()).toEqual([137, 137, 165]);
  });
});
