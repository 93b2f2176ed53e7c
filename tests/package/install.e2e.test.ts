import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { beforeAll, describe, expect, test } from "vitest";
import { createSuiteDirectory } from "../support/directory.ts";
import {
  createGame,
  expectTypedSet,
  INSTALL_METHODS,
  INSTALL_TIMEOUT_MS,
  runCommand,
} from "./support/installed.ts";

describe.each(INSTALL_METHODS)("installed from $name", (method) => {
  const tempDirectory = createSuiteDirectory().root;
  let gameDirectory: string;
  beforeAll(async () => {
    gameDirectory = await createGame(tempDirectory, method);
  }, INSTALL_TIMEOUT_MS);

  const readManifest = (name: string) =>
    JSON.parse(readFileSync(join(gameDirectory, "node_modules", name, "package.json"), "utf8"));

  test("a fresh clone of a game passes `tsc` and builds", async () => {
    await runCommand(gameDirectory, "npx", "shaderkiln", "types");
    await runCommand(gameDirectory, "npx", "tsc");
    await runCommand(gameDirectory, "npx", "vite", "build");
    const [script] = readdirSync(join(gameDirectory, "dist/assets"));
    expect(readFileSync(join(gameDirectory, "dist/assets", script), "utf8")).toContain("polish");
  });

  test("`tsc` rejects a misspelled param and a wrong value type", () =>
    expectTypedSet(gameDirectory, "./clay.material.json", '{ polish: 1, tint: "#ff6a00" }', [
      "{ polsh: 1 }",
      '{ polish: "high" }',
      "{ tint: [1, 0] }",
    ]));

  test("the package has no install script", () => {
    const { scripts } = readManifest("shaderkiln");
    // npm counts `prepare` as one, unless the package comes from a registry.
    const installScripts = ["preinstall", "install", "postinstall", "prepare"];
    expect(installScripts.filter((name) => name in scripts)).toEqual([]);
  });

  test("the package and its dependencies take at most 30 MB", () => {
    const names = new Set(["shaderkiln"]);
    let byteCount = 0;
    for (const name of names) {
      const directory = join(gameDirectory, "node_modules", name);
      // Optional dependencies for other platforms are not installed.
      if (!existsSync(directory)) continue;
      const { dependencies, optionalDependencies } = readManifest(name);
      for (const used in { ...dependencies, ...optionalDependencies }) names.add(used);
      for (const file of readdirSync(directory, { recursive: true })) {
        byteCount += statSync(join(directory, file)).size;
      }
    }
    expect(names).toContain("sharp");
    expect(byteCount).toBeLessThanOrEqual(30e6);
  });

  test("publint reports no problems", async () => {
    const { messages } = await publint({
      pkgDir: join(gameDirectory, "node_modules/shaderkiln"),
      pack: false,
    });
    expect(messages).toEqual([]);
  });
});
