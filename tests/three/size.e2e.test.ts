import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { rolldown } from "rolldown";
import { expect, test } from "vitest";

const ENTRY = fileURLToPath(new URL("../../game.js", import.meta.url));

/** The imports of the modules emitted for a lit, textured shader and its material. */
const RECORDS = `
  export { defineFamily, defineMaterial, textureSupport } from "./dist/runtime/internal.js";
  export { entryPoints, lit } from "./dist/prelude/generated/chunks.js";`;

/** Excludes three.js and the import statements for it, which an app's bundler removes. */
async function getGzipSize(code: string) {
  const bundle = await rolldown({
    input: ENTRY,
    external: /^three\//,
    plugins: [
      { resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? code : null) },
    ],
  });
  const { output } = await bundle.generate({ minify: true, comments: false });
  return gzipSync(output[0].code.replace(/import\{[^}]*\}from"three\/\w+";/g, ""), { level: 9 })
    .length;
}

test("all of `shaderkiln/three` adds at most 8 KB gzipped to three and the records", async () => {
  const sizeWithAdapter = await getGzipSize(
    `${RECORDS} export * from "./dist/adapters/three/index.js";`,
  );
  expect(sizeWithAdapter - (await getGzipSize(RECORDS))).toBeLessThanOrEqual(8 * 1024);
});
