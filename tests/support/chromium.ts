/** Finds or installs Chromium, whose SwiftShader driver both browser and Node GPU tests use. */

import { execFileSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

const DRIVER_MANIFEST = "vk_swiftshader_icd.json";
const EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

export function findChromium(): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const pathCandidates = EXECUTABLE_NAMES.flatMap((name) =>
    directories.map((directory) => join(directory, name)),
  );
  return [process.env.CHROMIUM ?? "", ...pathCandidates, chromium.executablePath()].find(
    existsSync,
  );
}

/** Vitest's global setup. Test workers inherit the environment variables set here. */
export function setup(): void {
  if (!findChromium()) installChromium();
  // Disables Mesa's device selection layer, which logs errors on a machine without a display.
  process.env.NODEVICE_SELECT = "1";
  const directory = [dirname(realpathSync(findChromium() as string)), "/usr/lib/chromium"].find(
    (candidate) => existsSync(join(candidate, DRIVER_MANIFEST)),
  );
  if (!directory) return;
  process.env.VK_ICD_FILENAMES = join(directory, DRIVER_MANIFEST);
  // Chromium also ships the Vulkan loader, which a machine without a GPU lacks.
  process.env.LD_LIBRARY_PATH = [process.env.LD_LIBRARY_PATH, directory].filter(Boolean).join(":");
}

/** Installs the Debian package if running as root on Debian, and otherwise Playwright's build. */
function installChromium(): void {
  const runCommand = (command: string, ...args: string[]) =>
    execFileSync(command, args, { stdio: "inherit" });
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    runCommand("apt-get", "update", "-qq");
    runCommand("apt-get", "install", "-y", "-qq", "chromium");
  } else {
    runCommand(process.execPath, "node_modules/playwright-core/cli.js", "install", "chromium");
  }
}
