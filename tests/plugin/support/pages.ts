/** Serves a built game from a subdirectory of the site root. */

import { createTestDirectory } from "../../support/directory.ts";
import { serveDirectory } from "../../support/serve.ts";
import type { FixtureProject } from "./project.ts";

export const BASE = "/games/kiln/";

/**
 * Serves `dist` until the test finishes, and returns the page's URL. If the bundler emitted no
 * page, it is served from another directory than the scripts, so that a wrong base URL fails.
 */
export async function serveBuild(project: FixtureProject): Promise<string> {
  const page = project.read("index.html").replace("./src/", BASE);
  const script = project.has("dist/main.js") && project.read("dist/main.js");
  const isClassic = script && /currentScript|webpack|rspack/.test(script);
  const site = createTestDirectory({
    "index.html": isClassic ? page.replace('type="module"', "") : page,
  });
  site.link(BASE.slice(1, -1), project.path("dist"));
  const { url } = await serveDirectory(site.root);
  return url + (project.has("dist/index.html") ? `${BASE}index.html` : "/");
}
