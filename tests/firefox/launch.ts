/** Runs headless Firefox with WebGPU on lavapipe, Mesa's software Vulkan driver. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync } from "node:fs";
import type { TestDirectory } from "../support/directory.ts";

const LAVAPIPE_MANIFESTS = "/usr/share/vulkan/icd.d/lvp_icd*.json";

const PREFERENCES = {
  "dom.webgpu.enabled": true,
  "gfx.webgpu.ignore-blocklist": true,
  // The test server has an IP address, so no request needs name resolution.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.aboutwelcome.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

/**
 * Opens `url` with a new profile in `directory`, and closes Firefox once `result` settles. Rejects
 * with Firefox's output if it exits first.
 */
export async function runFirefox<Result>(
  directory: TestDirectory,
  url: string,
  result: Promise<Result>,
  timeoutMs: number,
): Promise<Result> {
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  directory.write({ "profile/user.js": lines.join("") });
  const [lavapipeManifest] = globSync(LAVAPIPE_MANIFESTS);
  const executable = process.env.FIREFOX ?? "firefox";
  const args = ["--headless", "--no-remote", "--profile", directory.path("profile"), url];
  const firefox = spawn(executable, args, {
    // Its own process group, so that one signal also reaches its child processes.
    detached: true,
    env: {
      ...process.env,
      ...(lavapipeManifest && { VK_ICD_FILENAMES: lavapipeManifest }),
      HOME: directory.path("profile"),
      MOZ_CRASHREPORTER_DISABLE: "1",
      MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1",
    },
  });
  let output = "";
  for (const stream of [firefox.stdout, firefox.stderr])
    stream.on("data", (text) => (output += text));
  await once(firefox, "spawn").catch((cause) => {
    throw new Error(`Cannot start "${executable}". Set FIREFOX to Firefox's executable.`, {
      cause,
    });
  });
  const exit = once(firefox, "exit");
  const failure = Promise.race([
    exit.then(([code, signal]) => `exited with ${signal ?? code}`),
    once(AbortSignal.timeout(timeoutMs), "abort").then(() => `timed out after ${timeoutMs} ms`),
  ]).then((reason) => Promise.reject(new Error(`Firefox ${reason}. Its output:\n${output}`)));
  try {
    return await Promise.race([result, failure]);
  } finally {
    if (firefox.exitCode === null && firefox.signalCode === null)
      process.kill(-firefox.pid, "SIGKILL");
    await exit;
  }
}
