import { test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { loadPack } from "../../runtime/index.ts";
import { createTestDirectory } from "../support/directory.ts";
import { serveDirectory } from "../support/serve.ts";
import { TINTED_SHADER } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createTestScene } from "./harness.ts";

test("a pack's material renders and supports set()", async () => {
  const directory = createTestDirectory({
    "a.shader.wgsl": TINTED_SHADER,
    "a.material.json": { shader: "a.shader.wgsl", params: { tint: "#00ff00" } },
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.root);
  const { url } = await serveDirectory(directory.root);
  const material = (await loadPack(`${url}/shader-pack`)).material("a.material.json");
  const { renderHdr } = await createTestScene([createQuad(material)]);
  expectNear((await renderHdr())(), [0, 1, 0]);
  material.set({ tint: [0, 0, 1] });
  expectNear((await renderHdr())(), [0, 0, 1]);
});
