import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  createGame,
  expectTypedSet,
  INSTALL_METHODS,
  INSTALL_TIMEOUT_MS,
  runCommand,
} from "../package/support/installed.ts";
import { createSuiteDirectory, openDirectory } from "../support/directory.ts";
import { readReference } from "../support/reference.ts";

/** Reads the first two listings of the reference. Each follows a line with its file name. */
function readQuickStart(): [name: string, text: string][] {
  const text = readReference("spec/surface-shaders.txt").toString();
  const listings = text.matchAll(/^(\S+\.(?:shader\.wgsl|material\.json))\n\n(.+?)\n\n/gms);
  return Array.from(listings, ([, name, source]) => [`src/${name}`, source]).slice(0, 2);
}

describe.each(INSTALL_METHODS.slice(-2))("installed from $name", (method) => {
  const temporaryDirectory = createSuiteDirectory().root;

  test("the quick start builds, and its params are typed", {
    timeout: INSTALL_TIMEOUT_MS,
  }, async () => {
    const game = await createGame(temporaryDirectory, method);
    const files = readQuickStart();
    const material = files[1][0].replace("src", ".");
    const main = readFileSync(join(game, "src/main.js"), "utf8");
    openDirectory(game).write({
      ...Object.fromEntries(files),
      "src/main.js": main.replace("./clay.material.json", material),
    });

    await runCommand(game, "npx", "vite", "build");
    const [script] = readdirSync(join(game, "dist/assets"));
    expect(readFileSync(join(game, "dist/assets", script), "utf8")).toContain("fn fresnel");
    await expectTypedSet(game, material, "{ speed: 3 }", ["{ sped: 3 }", '{ speed: "fast" }']);
  });
});
