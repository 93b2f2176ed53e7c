/** Loads the packs under `fixtures/released/`, and fresh exports of their sources. */

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { beforeAll, describe } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { loadPack, type Pack } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import { createSuiteDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { serveDirectory } from "../support/serve.ts";

export const RELEASED_ROOT = join(PACKAGE_ROOT, "fixtures/released");

/** Loads the manifest at the path `manifest` in the pack, with materials that no other test has. */
type PackLoader = (manifest?: string) => Promise<Pack>;

stubImageDecoder();

export const openSources = (release: string) =>
  openProject(join(RELEASED_ROOT, release, "sources"), { cache: false });

/** Runs `defineTests` on the stored pack of `release`, and on a fresh export of its sources. */
export function describePacks(release: string, defineTests: (load: PackLoader) => void): void {
  describe(`the stored pack of ${release}`, () => {
    defineTests(createPackLoader(join(RELEASED_ROOT, release)));
  });
  describe(`a fresh export of ${release}`, () => {
    const { root } = createSuiteDirectory();
    beforeAll(async () => void (await exportPack(await openSources(release), root)));
    defineTests(createPackLoader(root));
  });
}

function createPackLoader(root: string): PackLoader {
  return async (manifest = "index.json") => {
    // `loadPack` caches materials by URL, and a port can be reused.
    const base = `/${randomUUID()}/`;
    const { url } = await serveDirectory(root, { base });
    const pack = await loadPack(`${url}${base}shader-pack/${manifest}`);
    // A prewarm of every family is slow on a software device, so each test builds what it draws.
    for (const definitions of Object.values(registry.imported)) definitions.clear();
    return pack;
  };
}
