/** Resolves package specifiers as Node does: in ancestor `node_modules`, through `exports`. */

import { join } from "node:path";
import { type PathConditions, resolveExports } from "resolve-pkg-maps";
import type { DiagnosticMessage } from "../../compiler/diagnostics/collector.ts";
import type { DirectoryCache } from "./directory-cache.ts";
import { listAncestors } from "./path-strings.ts";
import { readPackageJson } from "./workspace.ts";

const CONDITIONS = ["wgsl", "import", "browser"];
const SPECIFIER = /^((?:@[^/]+\/)?[^/.][^/]*)\/?(.*)$/s;

interface PackageFile {
  /** The real path of the package's directory. */
  readonly root: string;
  /** The path relative to `root`, or an error message if the package does not export it. */
  readonly file: string | DiagnosticMessage;
  /** Its package.json path, and each nearer path at which a new package would shadow it. */
  readonly manifests: readonly string[];
}

/** Returns `undefined` if no package of that name is installed. */
export function resolvePackageSpecifier(
  specifier: string,
  from: string,
  directories: DirectoryCache,
): PackageFile | undefined {
  const [, name, subpath = ""] = SPECIFIER.exec(specifier) ?? [];
  if (name === undefined) return undefined;
  const manifests: string[] = [];
  for (const directory of listAncestors(from)) {
    manifests.push(join(directory, "node_modules", name, "package.json"));
    const resolved = directories.resolveSegments(directory, ["node_modules", ...name.split("/")]);
    if ("path" in resolved && resolved.type === "directory") {
      return {
        root: resolved.path,
        file: resolveExportedFile(resolved.path, name, subpath),
        manifests,
      };
    }
  }
  return undefined;
}

function resolveExportedFile(
  root: string,
  name: string,
  subpath: string,
): string | DiagnosticMessage {
  const { exports } = readPackageJson(root);
  if (!exports) return subpath;
  try {
    return resolveExports(exports as PathConditions, subpath, CONDITIONS)[0] as string;
  } catch {
    return {
      message: `is not exported by the package \`${name}\``,
      hint: "use a path that `exports` lists in its package.json",
    };
  }
}
