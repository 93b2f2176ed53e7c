import { expect, test } from "vitest";
import { startEditor } from "../tools/lsp/client.ts";
import { FILL_MODULE } from "./sources.ts";

test("a module and the files that it imports are checked with the config's constants", async () => {
  const editor = await startEditor({
    "shaderkiln.config.json": { modules: ["gpu/*.wgsl"], constants: { COUNT: 4 } },
    "gpu/fill.wgsl": `import { weights } from "../weights.wgsl";${FILL_MODULE}`,
    "weights.wgsl": "@group(1) @binding(0) var<storage> weights: array<f32, COUNT>;",
  });
  await editor.openDocument("gpu/fill.wgsl");
  await editor.openDocument("weights.wgsl");
  await editor.expectCodes("gpu/fill.wgsl").toEqual([]);
  await editor.expectCodes("weights.wgsl").toEqual([]);
  const completions = await editor.sendRequest("completion", "gpu/fill.wgsl", 7, 22);
  const labels = completions.map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(["gain", "weights", "noise3"]));
  expect(labels).not.toContain("time_phase");

  await editor.openDocument("weights.wgsl", "const weights = COUNTS;");
  await editor.expectCodes("weights.wgsl").toEqual(["shader-compile-error"]);
});
