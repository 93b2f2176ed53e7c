/** Render state through packs, hot reload and a renderer that lacks a capability. */

import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import * as hot from "../../runtime/hot/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { openHarness } from "../runtime/support/node.ts";
import { createTestDirectory } from "../support/directory.ts";
import { compileRecord } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createSurfaceShader, formatHeader } from "../support/shaders.ts";
import { defineMaterialFile } from "./material-files.ts";
import { createFamily, createQuad } from "./test-materials.ts";
import { createTestView } from "./test-view.ts";

const background = [0, 0, 0];
const createShader = (color: string, ...header: string[]) =>
  createSurfaceShader(
    `s.baseColor = vec3f(${color}); s.opacity = 0.5;`,
    formatHeader(["model: unlit", ...header]),
  );

test("a scene of a pack brings the whole chain, with its overrides", async () => {
  const directory = createTestDirectory({
    "red.shader.wgsl": createShader("1, 0, 0", "blend: blend"),
    "green.shader.wgsl": createShader("0, 1, 0", "blend: mask"),
    "a.material.json": {
      shader: "red.shader.wgsl",
      alphaMode: "opaque",
      stencil: { reference: 1, passOp: "replace" },
      nextPass: "z.material.json",
    },
    "z.material.json": {
      shader: "green.shader.wgsl",
      alphaMode: "blend",
      stencil: { reference: 1, compare: "equal" },
    },
    "level.scene.json": { materials: ["a.material.json"] },
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.path("site"));
  const { url } = await serveDirectory(directory.path("site"));
  const { hdr, view, runtime } = await createTestView([], { background });
  const pack = await loadPack(`${url}/shader-pack/prewarm/level.json`);
  await runtime.prewarm({ scenes: [pack.scene] });
  view.root.add(createQuad(pack.material("a.material.json")));
  expect((await hdr())()).toEqual([0.5, 0.5, 0]);
  expect(pack.material("a.material.json").nextPass).toBe(pack.material("z.material.json"));
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("hot reload adds a pass, edits its shader under `alphaMode`, and removes it", async () => {
  const saveShader = (key, color, ...header) =>
    hot.defineFamily(key, compileRecord(createShader(color, ...header), key));
  const red = saveShader("red", "1, 0, 0");
  const saveFirst = (nextPass?) => hot.defineMaterial("first", red, { name: "first", nextPass });
  const { hdr, runtime } = await createTestView([createQuad(saveFirst().clone())], { background });
  const readAfterReload = async () => {
    await hot.reloaded();
    return (await hdr())();
  };
  expect(await readAfterReload()).toEqual([1, 0, 0]);

  const family = hot.withAlphaMode(saveShader("coat", "0, 1, 0"), "blend");
  saveFirst(hot.defineMaterial("second", family, { name: "second", alphaMode: "blend" }));
  expect(await readAfterReload()).toEqual([0.5, 0.5, 0]);
  saveShader("coat", "0, 0, 1", "blend: mask", "cull: none");
  expect(await readAfterReload()).toEqual([0.5, 0, 0.5]);
  saveFirst();
  expect(await readAfterReload()).toEqual([1, 0, 0]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("a renderer that supplies no capability gets each one reported by name", async () => {
  const harness = await openHarness();
  const family = createFamily(["blend: multiply", "depthWrite: prepass"], "");
  const material = defineMaterialFile(family, {
    renderOrder: 1,
    stencil: { compare: "equal" },
    nextPass: createFamily([], "").material(),
  });
  await harness.prewarm(material);
  const [{ code, message }] = harness.reports;
  expect(code).toBe("render.shader.fallback");
  for (const name of ["multiplyBlend", "depthPrepass", "renderOrder", "nextPass", "stencil"])
    expect(message).toContain(name);
  expect(harness.runtime.stats.failedPipelines).toBe(0);
});
