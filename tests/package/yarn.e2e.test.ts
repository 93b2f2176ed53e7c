import { expect, test } from "vitest";
import { createSuiteDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { INSTALL_TIMEOUT_MS, runCommand } from "./support/installed.ts";

const { root, path, has, write } = createSuiteDirectory();

const runYarn = (...args: string[]) =>
  runCommand(root, "npx", "--yes", "--package=@yarnpkg/cli-dist@4", "yarn", ...args);

test(
  "under Yarn's Plug'n'Play, `init` reads the starter files from the package's zip archive",
  async () => {
    // Yarn does not read npm's configuration.
    const registry = (await runCommand(root, "npm", "config", "get", "registry")).trim();
    write({
      "package.json": "{}",
      "yarn.lock": "",
      ".yarnrc.yml": JSON.stringify({
        npmRegistryServer: registry,
        globalFolder: path(".yarn/global"),
        enableTelemetry: false,
      }),
    });
    const packOutput = await runCommand(root, "npm", "pack", "--ignore-scripts", PACKAGE_ROOT);
    await runYarn("add", `shaderkiln@file:./${packOutput.trim().split("\n").at(-1)}`);
    await runYarn("shaderkiln", "init");
    expect(has("node_modules/shaderkiln")).toBe(false);
    expect(has("src/glaze.shader.wgsl")).toBe(true);
  },
  INSTALL_TIMEOUT_MS,
);
