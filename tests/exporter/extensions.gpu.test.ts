import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { orthographicCamera, shadows } from "../../renderer/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView } from "../renderer/test-view.ts";
import { createTestDirectory } from "../support/directory.ts";
import { serveDirectory } from "../support/serve.ts";
import {
  createPostLighting,
  createUnlitShader,
  createVertexOutputFunction,
} from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";

test("a packed shader with every extension prewarms and draws", async () => {
  const shader =
    createUnlitShader(
      "bounds: 0; billboard: on; postLighting: on; varying level: f32",
      "vec3f(in.level, in.uv1.x - in.uv.x, f32(QUALITY))",
      "s.depthOffset = 1;",
    ) +
    createVertexOutputFunction("v.level = in.instanceRandom; v.clipOffset.x = 1;") +
    createPostLighting("color + 1");
  const sources = createTestDirectory({
    "card.shader.wgsl": shader,
    "card.material.json": { shader: "card.shader.wgsl", alphaMode: "mask" },
  });
  const output = createTestDirectory();
  await exportPack(await openProject(sources.root, { cache: false }), output.root);
  const { url } = await serveDirectory(output.root);
  const pack = await loadPack(`${url}/shader-pack/index.json`);

  const node = createQuad(pack.material("card.material.json"), { random: 0.25 });
  const { hdr, runtime, reports } = await createTestView([node], {
    camera: orthographicCamera({ position: [5, 0, 0], lookAt: [0, 0, 0] }),
    use: [shadows({ cascades: 1, size: 16 })],
  });
  const getPixel = await hdr();
  expectNear([...getPixel(8), ...getPixel(24)], [0, 0, 0, 1.25, 1, 2]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  expect(reports).toEqual([]);
});
