import { createRequire } from "node:module";
import { join } from "node:path";

/** Returns the absolute path of a file in this package. `path` is relative to the package root. */
export function resolvePackageFile(...path: string[]): string {
  // `findPackageJSON` cannot read the zip archives of Yarn's Plug'n'Play.
  return join(createRequire(import.meta.url).resolve("shaderkiln/package.json"), "..", ...path);
}
