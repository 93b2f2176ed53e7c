/** A minifier merges the scopes of the functions that it inlines, so closures retain more. */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build } from "rolldown";
import { expect, test } from "vitest";
import { createTestDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { compileFamily } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";

test("a minified bundle collects a derived material with a URL while its base is alive", async () => {
  const shader = createUnlitShader('drawTexture image: data = "white"', "tex_image(in.uv).rgb");
  const runtimePath = JSON.stringify(join(PACKAGE_ROOT, "runtime/internal.ts"));
  const directory = createTestDirectory({
    "entry.js": `import { defineFamily, textureSupport } from ${runtimePath};
      const record = ${JSON.stringify({ ...compileFamily(shader).record, wrapper: [], code: [] })};
      globalThis.base = defineFamily(record, textureSupport).material();
      const reference = new WeakRef(base.withDrawTextures({ image: "/decal.png" }));
      setImmediate(() => {
        gc();
        console.log(reference.deref() ? "retained" : "collected");
      });`,
  });
  const file = directory.path("bundle.mjs");
  await build({ input: directory.path("entry.js"), output: { file, minify: true } });
  const output = execFileSync(process.execPath, ["--expose-gc", file], { encoding: "utf8" });
  expect(output.trim()).toBe("collected");
});
