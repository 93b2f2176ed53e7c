import { build } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { PACKAGE_ROOT } from "../support/directory.ts";

const BROWSER_ENTRIES = Object.values(manifest.exports).filter((path) =>
  /^\.\/dist\/(?!plugin\/)/.test(path),
);

test.each(BROWSER_ENTRIES)("%s imports no Node builtins", async (entry) => {
  const { metafile } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    packages: "external",
    ignoreAnnotations: true,
    metafile: true,
    write: false,
  });
  const imports = Object.values(metafile.inputs).flatMap((input) => input.imports);
  expect(imports.map(({ path }) => path).filter((path) => path.startsWith("node:"))).toEqual([]);
});
